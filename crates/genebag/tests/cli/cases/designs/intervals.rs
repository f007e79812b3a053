//! Intervals and tests that must not sell noise.

use super::{BEATS, PLAIN};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Sandbox, assert_close};

const FILES: &str = "m.tsv --samples s.tsv";

#[track_caller]
fn assert_covers_chance(sandbox: &Sandbox, metric: &str) {
    let (summary, row) = (sandbox.table("out/summary.tsv"), format!("metric={metric}"));
    assert!(summary.number(&row, "low") <= 0.5 && summary.number(&row, "high") >= 0.5, "{metric}");
}

#[test]
fn shifted_sites_and_unequal_patients_widen_the_interval() {
    for (case, design) in
        [("site-interval", "--cv by:site"), ("unequal-groups", "--group patient --cv kfold:5x2")]
    {
        let sandbox = Sandbox::with_case(case);
        let outcome = sandbox.run(&format!("evaluate {FILES} {design} {PLAIN}"));
        assert!(sandbox.table("out/summary.tsv").mean("metric=success") > 0.69);
        for metric in ["success", "balanced_accuracy", "auc"] {
            assert_covers_chance(&sandbox, metric);
        }
        assert!(!outcome.stdout.contains(BEATS), "{}", outcome.stdout);
    }
}

#[test]
fn sites_weigh_in_the_auc_by_their_pairs() {
    let sandbox = Sandbox::with_case("auc-of-tiny-sites");
    sandbox.run(&format!("evaluate {FILES} --cv by:site {PLAIN}"));
    let predictions = sandbox.table("out/predictions.tsv");
    let (mut right, mut pairs) = (0.0, 0.0);
    for site in 1..=5 {
        let scores =
            |class| predictions.only(&format!("split={site} truth={class}")).numbers("score");
        for positive in scores("tumour") {
            right +=
                scores("benign").iter().filter(|&&negative| negative < positive).count() as f64;
            pairs += scores("benign").len() as f64;
        }
    }
    assert_close(&[sandbox.table("out/summary.tsv").mean("metric=auc")], &[right / pairs], 1e-12);
    assert_covers_chance(&sandbox, "auc");
}

#[test]
fn sites_that_each_lack_a_class_have_an_auc() {
    let sandbox = Sandbox::with_case("auc-class-absent");
    let outcome = sandbox.run(&format!("evaluate {FILES} --cv by:site {PLAIN}"));
    assert!(sandbox.table("out/summary.tsv").mean("metric=auc") > 0.8);
    outcome.assert_says("note:", &["only 3 values", "tell little"]);
}

#[test]
fn two_equal_differences_are_no_proof() {
    let sandbox = Sandbox::with_case("comparison-p-zero");
    sandbox.run(&format!("evaluate {FILES} --cv by:site --bags 20 --out out"));
    let table = sandbox.table("out/comparisons.tsv");
    assert!(table.texts("p_value").iter().all(|&p| p != "0"));
    let mut ends = table.texts("low").into_iter().zip(table.texts("high"));
    assert!(ends.all(|(low, high)| low == "NA" || low != high));
    for metric in ["balanced_accuracy", "auc"] {
        table.only(&format!("metric={metric}"));
    }
}

#[test]
fn with_permutations_the_verdict_rests_on_them() {
    let sandbox = Sandbox::with_case("verdict-against-p-value");
    let line = "evaluate m.csv --group patient --cv loo --genes 4 --bags 0 --out out";
    assert!(sandbox.run(line).stdout.contains("do not show"));
    let verdict = sandbox.run(&format!("{line} --permutations 199")).stdout;
    assert!(
        verdict.contains("rarely does as well") && !verdict.contains("do not show"),
        "{verdict}"
    );
    assert!(!sandbox.read("out/report.html").contains("do not show"));
}

#[test]
fn missing_the_rare_class_wins_no_verdict() {
    let sandbox = Cohort::noise(&[90, 10], 300, 1).save();
    let outcome = sandbox.run(&format!("evaluate {DATA} --cv kfold:5x2 {PLAIN}"));
    assert!(sandbox.table("out/summary.tsv").mean("metric=success") > 0.85);
    assert!(outcome.stdout.contains("do not show"), "{}", outcome.stdout);
}
