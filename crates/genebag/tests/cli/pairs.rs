//! Evaluations of top-scoring pairs.

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Outcome, Sandbox};

fn wide() -> Cohort {
    Cohort::noise(&[24, 24], 150, 1).with_signal(1.5)
}

fn evaluate(sandbox: &Sandbox, options: &str, out: &str) -> Outcome {
    sandbox.run(&format!("evaluate {DATA} --method tsp --cv kfold:3 {options} --out {out}"))
}

fn scores(sandbox: &Sandbox, out: &str, conditions: &str) -> Vec<f64> {
    sandbox.table(&format!("{out}/predictions.tsv")).only(conditions).numbers("score")
}

#[test]
fn the_default_run_learns_a_signal_without_bags_or_warnings() {
    let sandbox = wide().save();
    evaluate(&sandbox, "", "out").assert_no_warning();
    let summary = sandbox.table("out/summary.tsv").only("metric=balanced_accuracy");
    assert_eq!(summary.texts("genes"), ["2", "4", "8", "16", "32", "64", "all", "tuned"]);
    assert_eq!(summary.texts("rule"), ["single"; 8]);
    assert!(summary.mean("genes=tuned") > 0.85);
}

#[test]
fn a_score_is_the_mean_vote_of_half_as_many_pairs_as_genes() {
    let sandbox = wide().save();
    evaluate(&sandbox, "--genes 30,31,all,120", "out").assert_says("note:", &["120", "100"]);
    for (genes, pairs) in [("30", 15.0_f64), ("all", 50.0)] {
        for score in scores(&sandbox, "out", &format!("genes={genes}")) {
            let votes_for = (score + 1.0) * pairs / 2.0;
            assert!((votes_for - votes_for.round()).abs() < 1e-6, "{score}");
        }
    }
    assert_eq!(scores(&sandbox, "out", "genes=31"), scores(&sandbox, "out", "genes=30"));
    assert_eq!(scores(&sandbox, "out", "genes=120"), scores(&sandbox, "out", "genes=all"));
}

#[test]
fn neither_a_rising_change_nor_the_prep_nor_another_method_alters_a_score() {
    let options = "--genes 6,tuned --bags 5";
    let plain = wide().save();
    assert!(!evaluate(&plain, options, "out").stderr.contains("prep"));
    let expected = scores(&plain, "out", "method=tsp");

    let mut changed = wide();
    for (number, sample) in changed.samples.iter_mut().enumerate() {
        sample.values.iter_mut().for_each(|it| *it = it.powi(1 + number as i32 % 3) - 9.0);
    }
    // These values have no log.
    let changed = changed.save();
    evaluate(&changed, &format!("{options} --prep log2,gene-z"), "out")
        .assert_says("note:", &["tsp has no use for --prep log2,gene-z"]);
    assert_eq!(scores(&changed, "out", "method=tsp"), expected);

    let both = format!("--method dlda,tsp --cv kfold:3 {options} --prep clip=7:9,gene-z");
    assert!(!plain.run(&format!("evaluate {DATA} {both} --out both")).stderr.contains("no use"));
    assert_eq!(scores(&plain, "both", "method=tsp"), expected);
}

#[test]
fn swapping_the_classes_negates_every_score() {
    let sandbox = wide().map_values(f64::round).save();
    let [a, b] = ["a", "b"].map(|class| {
        evaluate(&sandbox, &format!("--genes 2,8,all --bags 5 --positive {class}"), class);
        scores(&sandbox, class, "rule=avg")
    });
    assert_eq!(a, Vec::from_iter(b.iter().map(|score| -score)));
}

#[test]
fn a_gene_list_limits_the_pairs() {
    let sandbox = wide().save();
    sandbox.write("list.txt", "g0\ng5\ng77\ng140\n");
    evaluate(&sandbox, "--gene-list list.txt", "out");
    let table = sandbox.table("out/genes.tsv");
    let mut genes = table.texts("gene");
    genes.sort_unstable();
    assert_eq!(genes, ["g0", "g140", "g5", "g77"]);
}

#[test]
fn class_weights_get_a_note_and_the_report_claims_neither_them_nor_imputation() {
    let sandbox = wide().save();
    evaluate(&sandbox, "--genes 6 --class-weights", "out")
        .assert_says("note:", &["tsp has no use for --class-weights"]);
    let report = sandbox.read("out/report.html");
    assert!(!report.contains("weighted equally") && !report.contains("missing value took"));
    assert!(report.contains("their ranks within each sample") && report.contains("abstained"));
}

#[test]
fn split_votes_get_a_note_and_only_pairs_that_say_nothing_a_warning() {
    let outcome = evaluate(&Cohort::noise(&[40, 40], 150, 1).save(), "--genes 16", "out");
    outcome.assert_says("note:", &["are ties", "odd number of pairs"]);
    outcome.assert_no_warning();

    let mut one_order = wide();
    one_order.samples.iter_mut().for_each(|sample| sample.values.sort_by(f64::total_cmp));
    evaluate(&one_order.save(), "--genes 6", "out").assert_says("warning: 48 of 48", &["are ties"]);
}

#[test]
fn one_gene_is_refused_and_two_are_enough() {
    let line = |options: &str| format!("evaluate {DATA} --method tsp {options} --out out");
    wide().save().refuse(&line("--genes 1"), &["at least 2 genes"]);
    wide().pick_genes([0]).save().refuse(&line(""), &["at least two genes"]);
    wide().pick_genes([0, 5]).save().run(&line(""));
}
