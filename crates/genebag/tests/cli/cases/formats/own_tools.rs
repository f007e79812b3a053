//! Files that Weka, Orange, GEOquery, GenePattern, LIBSVM, gzip and HTSeq read or write.

use serde_json::{Value, json};

use super::reading::{inspect, six_of_each};
use crate::sandbox::Sandbox;

#[test]
fn weka() {
    inspect("arff-date-column", "m.arff", [12, 2], &json!({"a": 6, "b": 6}));
    inspect("arff-numeric-class", "m.arff", [12, 3], &json!({"0": 6, "1": 6}))
        .assert_says("note:", &["`y`", "class"]);
    inspect("declared-null-class", "m.arff", [12, 3], &json!({"wt": 4, "het": 4, "null": 4}));
}

#[test]
fn orange() {
    inspect("orange-ignored-column", "m.tab --label type", [12, 2], &six_of_each());
    inspect("orange-missing-class", "m.tab", [12, 3], &json!({"normal": 4, "tumor": 4}));
    inspect("orange-untyped-genes", "m.tab", [12, 3], &six_of_each());
    let short = inspect("orange-short-rows", "m.tab", [12, 3], &six_of_each());
    assert!(short.stdout.contains("\"missing\": 1,"), "{}", short.stdout);
}

#[test]
fn a_cls_name_may_hold_a_comma() {
    let classes = json!({"ER+,PR+": 6, "ER-": 6});
    inspect("cls-name-with-comma", "m.gct --samples c.cls", [12, 20], &classes).assert_no_warning();
}

#[test]
fn cls_label_0_is_the_first_name() {
    let outcome = Sandbox::with_case("cls-numeric-names")
        .run("inspect m.gct --samples c.cls --where label=1");
    assert!(outcome.stdout.contains("6 (S1, S2, S3"), "{}", outcome.stdout);
    outcome.assert_says("warning:", &["label `0` is read as the class `1`"]);
}

#[test]
fn a_geo_cell_without_a_key_hides_no_other() {
    inspect("geo-cell-without-key", "m.txt --label tissue", [12, 20], &six_of_each());
}

#[test]
fn either_of_libsvms_signs_can_be_the_positive_class() {
    let sandbox = Sandbox::with_case("libsvm-signed-labels");
    for (positive, class) in [("+1", "1"), ("1", "1"), ("-1", "-1")] {
        let options = format!("m.svm --positive {positive} --genes 2 --bags 0");
        sandbox.run(&format!("evaluate {options} --cv kfold:2x1 --out out{positive}"));
        sandbox.run(&format!("fit {options} --out model.ron"));
        let calls = sandbox.run("predict model.ron m.svm").table();
        let scores = calls.only(&format!("call={class}")).numbers("score");
        assert!(scores.len() == 6 && scores.iter().all(|&score| score > 0.0), "{positive}");
    }
}

#[test]
fn zeros_after_gzip_are_ignored() {
    inspect("gzip-padding", "m.gz", [12, 20], &Value::Null);
}

#[test]
fn htseqs_old_counters_are_no_genes() {
    inspect("htseq-old-counters", "m.tsv --samples s.csv", [12, 20], &six_of_each())
        .assert_says("note:", &["`no_feature`", "`alignment_not_unique`"]);
}
