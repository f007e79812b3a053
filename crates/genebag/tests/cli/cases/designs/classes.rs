//! Small classes, pooled classes, and one class against the rest.

use super::PLAIN;
use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

#[test]
fn every_small_class_that_is_missed_is_named() {
    let outcome = Sandbox::with_case("second-rare-class")
        .run("evaluate m.csv --cv kfold:4x2 --genes tuned --out out");
    outcome.assert_says("warning:", &["small class delta", "--merge-classes"]);
}

#[test]
fn a_class_that_stops_tuning_is_named_with_cures_that_work() {
    let sandbox = Sandbox::with_case("tiny-class-stops-tuning");
    let line = "evaluate m.csv --genes tuned --bags 5 --out out";
    let words =
        ["gamma (2 samples)", "another model than `fit` saves", "--merge-classes", "--where"];
    sandbox.run(line).assert_says("warning:", &words);
    for cure in ["--merge-classes beta=beta,gamma", "--where label!=gamma"] {
        sandbox.run(&format!("{line} {cure}")).assert_no_warning();
    }
}

#[test]
fn one_class_against_the_rest_is_as_with_an_edited_sheet() {
    let sandbox = Sandbox::with_case("one-against-rest");
    sandbox.write(
        "edited.csv",
        sandbox.read("m.csv").replace("luminal", "rest").replace("other", "rest"),
    );
    sandbox.run(&format!("evaluate edited.csv --positive basal {PLAIN}"));
    let expected = sandbox.table("out/predictions.tsv");
    for pooling in ["", "--merge-classes rest=LUMINAL,other"] {
        sandbox.run(&format!("evaluate m.csv --positive basal {pooling} {PLAIN}"));
        let found = sandbox.table("out/predictions.tsv");
        assert_eq!(
            (found.texts("truth"), found.texts("score")),
            (expected.texts("truth"), expected.texts("score"))
        );
        assert!(sandbox.read("out/report.html").contains("rest pooled luminal and other"));
    }
}

#[test]
fn a_model_pools_new_labels_as_it_did_in_training() {
    let sandbox = Cohort::noise(&[16, 16, 16], 30, 1).with_signal(3.0).with_split().save();
    for (pooling, classes) in
        [("--merge-classes ab=a,b", ["ab", "c"]), ("--positive a", ["a", "rest"])]
    {
        sandbox.run(&format!(
            "fit {DATA} --where split=train {pooling} --genes 8 --bags 0 --out m.ron"
        ));
        let calls = sandbox.run(&format!("predict m.ron {DATA} --where split=test")).table();
        assert_eq!(calls.texts("call"), calls.texts("truth"));
        assert!(classes.iter().all(|class| calls.texts("call").contains(class)));
    }
}

#[test]
fn a_wrong_pool_is_refused_by_name() {
    let sandbox = Cohort::noise(&[6, 6, 6], 20, 1).save();
    let refuse = |pools: &str, words| sandbox.refuse(&format!("rank {DATA} {pools}"), words);
    refuse("--merge-classes x=a,d", &["--merge-classes", "`d`", "label"]);
    refuse("--merge-classes x=a,b --merge-classes y=b,c", &["`b`", "both"]);
    refuse("--merge-classes x=a,b,c", &["class"]);
    assert!(
        sandbox.attempt(&format!("rank {DATA} --merge-classes a,b")).stderr.contains("NEW=A,B")
    );
}
