//! Sample sheets, their encodings, and files that are given in the wrong place.

use super::reading::{inspect, six_of_each};
use crate::sandbox::{Sandbox, checkout};

#[test]
fn aliquots_match_their_patients() {
    let outcome = inspect("tcga-barcode-length", "m.tsv --samples s.tsv", [12, 20], &six_of_each());
    outcome.assert_says("note:", &["matched 12 barcodes"]);
    outcome.assert_no_warning();
}

#[test]
fn repeated_rows_are_merged() {
    let outcome = inspect("repeated-sheet-rows", "m.tsv --samples s.tsv", [12, 20], &six_of_each());
    outcome.assert_says("note:", &["repeated rows of 12 samples", "`treatment`"]);
    Sandbox::with_case("repeated-sheet-rows")
        .refuse("inspect m.tsv --samples s.tsv --label treatment", &["`drug`", "`radiation`"]);
}

#[test]
fn a_row_of_group_names_in_a_workbook_is_skipped() {
    inspect("workbook-group-row", "m.tsv --samples s.xlsx", [12, 20], &six_of_each())
        .assert_no_warning();
    Sandbox::with_case("workbook-group-row")
        .run("evaluate m.tsv --samples s.xlsx --genes 2 --bags 0 --cv kfold:2x1 --out out");
}

#[test]
fn the_advice_on_the_sheets_encoding_leaves_the_matrix_alone() {
    let (sandbox, option) =
        (Sandbox::with_case("two-encodings"), "--samples-encoding windows-1252");
    sandbox.refuse("inspect m.tsv --samples s.csv", &["s.csv, line", option]);
    for options in [option, "--encoding windows-1252 --matrix-encoding utf-8"] {
        let genes = sandbox.run(&format!("rank m.tsv --samples s.csv {options}")).table();
        assert!(genes.texts("gene").contains(&"TNF-α"));
    }
}

#[test]
fn bytes_that_the_named_encoding_lacks_are_an_error() {
    Sandbox::with_case("undecodable-bytes").refuse(
        "inspect m.tsv --samples s.csv --encoding shift_jis",
        &["s.csv, line 2", "not Shift_JIS", "--samples-encoding"],
    );
}

#[test]
fn the_column_of_ids_is_no_label() {
    Sandbox::with_case("htseq-old-counters")
        .refuse("inspect m.tsv --samples s.csv --label sample", &["`sample` holds the ids"]);
}

#[test]
fn models_studies_and_shards_are_named_as_such() {
    let sandbox = Sandbox::new();
    sandbox.run("example .");
    sandbox.run("fit expression.tsv --samples samples.tsv --genes 2 --bags 0 --out model.ron");
    let stored = checkout().join("fixtures/stored/1");
    sandbox.copy(&stored.join("models/linear.ron"), "old-model.ron");
    sandbox.copy(&stored.join("study.ron"), "old-study.ron");
    sandbox.copy(&stored.join("shard-1/shard.bin"), "shard.bin");
    for (file, command) in [
        ("model.ron", "genebag predict"),
        ("old-model.ron", "genebag predict"),
        ("study.ron", "genebag run"),
        ("old-study.ron", "genebag run"),
        ("shard.bin", "genebag merge"),
    ] {
        sandbox.refuse(&format!("inspect {file}"), &[command]);
    }
}
