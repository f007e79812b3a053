//! `ppv`, `npv` and `--prevalence`.

use super::weak_signal;
use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Table, assert_close};

fn share_right(calls: &Table, class: &str) -> f64 {
    let called = calls.only(&format!("call={class}"));
    called.only(&format!("truth={class}")).rows.len() as f64 / called.rows.len() as f64
}

/// The calls and scores must be the same, and every odds changed by `factor`.
#[track_caller]
fn assert_moved(plain: &Table, moved: &Table, factor: f64) {
    assert_eq!(
        (plain.texts("call"), plain.texts("score")),
        (moved.texts("call"), moved.texts("score"))
    );
    let at_prevalence = |p: f64| factor * p / (factor * p + 1.0 - p);
    let expected: Vec<f64> = plain.numbers("probability").into_iter().map(at_prevalence).collect();
    assert_close(&moved.numbers("probability"), &expected, 1e-6);
}

#[test]
fn evaluate_gives_predictive_values_for_the_study_or_for_a_prevalence() {
    let sandbox = weak_signal().save();
    let command = format!("evaluate {DATA} --genes tuned --bags 0 --cv kfold:4x2");
    sandbox.run(&format!("{command} --out plain"));
    sandbox.run(&format!("{command} --prevalence 0.1 --out moved"));
    let [plain, moved] =
        ["plain", "moved"].map(|it| sandbox.table(&format!("{it}/predictions.tsv")));
    assert_moved(&plain, &moved, (0.1 / 0.9) / (24.0 / 36.0));

    let [own, given] = ["plain", "moved"].map(|it| sandbox.table(&format!("{it}/summary.tsv")));
    let values = |summary: &Table| ["ppv", "npv"].map(|it| summary.mean(&format!("metric={it}")));
    assert_close(&values(&own), &[share_right(&plain, "b"), share_right(&plain, "a")], 1e-6);
    let (found, cleared) = (own.mean("metric=sensitivity"), own.mean("metric=specificity"));
    let ppv = found / (found + 9.0 * (1.0 - cleared));
    assert_close(&values(&given), &[ppv, 9.0 * cleared / (9.0 * cleared + 1.0 - found)], 1e-6);
    // Unweighted, the test samples' share of 0.4 would give an intercept of 1.8.
    assert!(given.mean("metric=calibration_intercept").abs() < 0.5);
    assert_eq!(own.only("metric=auc"), given.only("metric=auc"));
}

#[test]
fn brier_scores_are_compared_at_the_prevalence() {
    let sandbox = weak_signal().save();
    let options = "--method svm,dlda --genes 8 --bags 0 --probabilities --cv kfold:4x2";
    sandbox.run(&format!("evaluate {DATA} {options} --prevalence 0.1 --out out"));
    let summary = sandbox.table("out/summary.tsv").only("metric=brier");
    let [svm, dlda] = ["svm", "dlda"].map(|it| summary.mean(&format!("method={it}")));
    let compared = sandbox.table("out/comparisons.tsv").only("metric=brier");
    let sign = if compared.texts("method") == ["svm"] { 1.0 } else { -1.0 };
    assert_close(&compared.numbers("difference"), &[sign * (svm - dlda)], 1e-6);
}

#[test]
fn predict_starts_from_the_training_share_or_for_an_adapted_model_from_one_half() {
    let sandbox = weak_signal().save();
    sandbox.run(&format!("fit {DATA} --genes 8 --bags 5 --out model.ron"));
    sandbox.run("adapt model.ron matrix.tsv --out adapted.ron");
    for (model, odds) in [("model", 32.0 / 48.0), ("adapted", 1.0)] {
        let command = format!("predict {model}.ron matrix.tsv");
        let moved = sandbox.run(&format!("{command} --prevalence 0.2"));
        moved.assert_says("note:", &["class b has a share of 0.2"]);
        assert_moved(&sandbox.run(&command).table(), &moved.table(), 0.25 / odds);
    }
}

#[test]
fn a_site_that_is_adapted_to_starts_from_one_half_and_loses_an_operating_point() {
    let sandbox = weak_signal().with_column("site", |sample| (sample % 2).to_string()).save();
    let command = format!(
        "evaluate {DATA} --genes tuned --bags 0 --batch site --adjust-batch --cv by:site \
         --threshold sensitivity=0.8"
    );
    sandbox.run(&format!("{command} --out plain")).assert_says("warning:", &["point is lost"]);
    sandbox.run(&format!("{command} --prevalence 0.2 --out moved"));
    let [plain, moved] =
        ["plain", "moved"].map(|it| sandbox.table(&format!("{it}/predictions.tsv")));
    assert_moved(&plain, &moved, 0.25);
}

#[test]
fn it_must_be_a_share_of_one_of_two_classes() {
    let sandbox = Cohort::noise(&[10, 10, 10], 20, 1).with_signal(2.0).save();
    sandbox.run(&format!("fit {DATA} --genes 8 --bags 0 --out model.ron"));
    for command in
        [format!("evaluate {DATA} --genes 8 --bags 0"), format!("predict model.ron {DATA}")]
    {
        for share in ["0", "1", "15", "-0.1", "NaN"] {
            sandbox.refuse(&format!("{command} --prevalence {share} --out out"), &["above 0"]);
        }
        let out = &command[..7];
        let outcome = sandbox.run(&format!("{command} --prevalence 0.1 --out {out}"));
        outcome.assert_says("note:", &["no use for --prevalence"]);
        assert!(!sandbox.read(&format!("{out}/summary.tsv")).contains("ppv"));
    }
}
