//! Is it only the batch?

use super::{BEATS, PLAIN, in_two_sites};
use crate::cohort::DATA;
use crate::sandbox::{Outcome, Sandbox, assert_close};

const TELLS_APART: &str = "so expression tells the classes apart within a batch";

fn evaluate(signal: f64, at_home: usize) -> (Sandbox, Outcome) {
    let sandbox = in_two_sites(signal, at_home).save();
    let outcome = sandbox.run(&format!("evaluate {DATA} --batch site --cv kfold:4x2 {PLAIN}"));
    (sandbox, outcome)
}

#[test]
fn a_pure_batch_effect_is_named_and_wins_no_verdict() {
    let (sandbox, outcome) = evaluate(0.0, 36);
    let summary = sandbox.table("out/summary.tsv");
    assert!(summary.number("metric=balanced_accuracy", "low") > 0.5);
    assert_close(&[summary.mean("metric=batch_alone")], &[0.9], 1e-12);
    outcome.assert_says("warning:", &["site alone", "90.0%", "auc_within_batch"]);
    for text in [outcome.stdout, sandbox.read("out/report.html")] {
        assert!(text.contains("do not show") && !text.contains(BEATS), "{text}");
    }
}

#[test]
fn a_signal_beside_the_batch_wins_by_the_pairs_within_batches() {
    let (sandbox, outcome) = evaluate(2.0, 30);
    assert!(outcome.stdout.contains("rests on samples of the same batch"), "{}", outcome.stdout);
    assert!(outcome.stdout.contains("The whole interval lies above 0.5"), "{}", outcome.stdout);

    let sheet = sandbox.table("sheet.tsv");
    let site = |sample: &str| sheet.only(&format!("sample={sample}")).texts("site")[0].to_owned();
    let (predictions, mut wins) = (sandbox.table("out/predictions.tsv"), Vec::new());
    for split in 1..=8 {
        let [negatives, positives] = ["a", "b"].map(|class| {
            let rows = predictions.only(&format!("split={split} truth={class}"));
            Vec::from_iter(rows.texts("sample").into_iter().map(site).zip(rows.numbers("score")))
        });
        for (site, score) in positives {
            let beside = negatives.iter().filter(|other| other.0 == site);
            wins.extend(beside.map(|other| f64::from(score > other.1)));
        }
    }
    let found = sandbox.table("out/summary.tsv").mean("metric=auc_within_batch");
    assert_close(&[found], &[wins.iter().sum::<f64>() / wins.len() as f64], 1e-12);
}

#[test]
fn a_batch_for_each_class_cannot_be_told_from_it() {
    let (sandbox, outcome) = evaluate(2.0, 40);
    assert!(outcome.stdout.contains("class and batch cannot be told apart"), "{}", outcome.stdout);
    assert!(!outcome.stdout.contains(TELLS_APART));
    assert_eq!(
        sandbox.table("out/summary.tsv").only("metric=auc_within_batch").texts("mean"),
        ["NA"]
    );
}

#[test]
fn a_batch_that_is_even_in_the_classes_is_not_blamed() {
    let (_, outcome) = evaluate(2.0, 20);
    outcome.assert_no_warning();
    assert!(outcome.stdout.contains(BEATS), "{}", outcome.stdout);
}
