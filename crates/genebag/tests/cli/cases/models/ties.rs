//! Scores that cannot be told apart.

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Outcome, Sandbox, Table, assert_close};

const WARNING: &str = "are ties";

fn twenty_classes() -> Sandbox {
    Cohort::noise(&[12; 20], 4, 1).with_split().save()
}

fn evaluate(sandbox: &Sandbox, options: &str) -> Outcome {
    sandbox.run(&format!("evaluate {DATA} {options} --cv column:split --out out"))
}

fn fit_and_predict(sandbox: &Sandbox, options: &str) -> Outcome {
    sandbox.run(&format!("fit {DATA} {options} --where split=train --out model.ron"));
    sandbox.run(&format!("predict model.ron {DATA} --where split=test"))
}

/// For each row, the classes within the tolerance of its best score.
fn best_classes(table: &Table) -> Vec<Vec<&str>> {
    let classes = table.header.iter().filter_map(|name| name.strip_prefix("score:"));
    let columns: Vec<_> = classes.map(|it| (it, table.numbers(&format!("score:{it}")))).collect();
    let of_row = |row: usize| {
        let best = columns.iter().map(|(_, scores)| scores[row]).fold(f64::MIN, f64::max);
        columns.iter().filter(|(_, scores)| scores[row] >= best - 1e-6).map(|it| it.0).collect()
    };
    (0..table.rows.len()).map(of_row).collect()
}

#[test]
fn predict_calls_as_evaluate_does_under_every_rule() {
    let sandbox = twenty_classes();
    evaluate(&sandbox, "--genes tuned --bags 10");
    for rule in ["single", "vote", "avg", "win", "max"] {
        let outcome = fit_and_predict(&sandbox, &format!("--genes tuned --bags 10 --rule {rule}"));
        outcome.assert_says("warning:", &["of 60 calls", WARNING]);
        let evaluated = sandbox.table("out/predictions.tsv").only(&format!("rule={rule}"));
        let predicted = outcome.table();
        assert_eq!(predicted.texts("call"), evaluated.texts("call"), "{rule}");
        assert_close(&predicted.numbers("probability"), &evaluated.numbers("probability"), 1e-9);
    }
}

#[test]
fn the_first_tied_class_is_called_and_the_ties_are_counted() {
    let predicted = fit_and_predict(&twenty_classes(), "--genes all --bags 30");
    let table = predicted.table();
    let best = best_classes(&table);
    assert_eq!(table.texts("call"), Vec::from_iter(best.iter().map(|classes| classes[0])));

    let ties = best.iter().filter(|classes| classes.len() > 1).count();
    assert!((1..60).contains(&ties), "{ties}");
    predicted.assert_says(&format!("warning: {ties} of 60 calls"), &[WARNING]);
}

#[test]
fn bags_have_no_say_in_the_single_classifiers_ties() {
    let sandbox = twenty_classes();
    let [alone, with_bags] = ["--bags 0", "--bags 100 --rule single"]
        .map(|bags| fit_and_predict(&sandbox, &format!("--genes all {bags}")).table());
    assert_eq!(alone.texts("call"), with_bags.texts("call"));
}

#[test]
fn the_advice_removes_the_ties() {
    let sandbox = twenty_classes();
    for advice in ["--class-weights", "--method lda"] {
        let options = format!("--genes all --bags 10 {advice}");
        assert!(!evaluate(&sandbox, &options).stderr.contains(WARNING), "{advice}");
        assert!(!fit_and_predict(&sandbox, &options).stderr.contains(WARNING), "{advice}");
    }
}

#[test]
fn a_threshold_tuned_among_equal_scores_calls_the_negative_class() {
    let sandbox = Cohort::noise(&[180, 20], 2, 1).with_split().save();
    let options = "--genes all --bags 0 --threshold tuned --positive b";
    let predicted = fit_and_predict(&sandbox, options);
    assert_eq!(predicted.table().texts("call"), ["a"; 50]);
    // Nothing is known beyond the share of the class.
    assert_close(&predicted.table().numbers("probability"), &[0.1; 50], 0.01);
    predicted.assert_says("warning: 50 of 50 calls", &[WARNING]);
}

#[test]
fn the_fewest_genes_of_a_curve_cause_no_warning() {
    let sandbox = Cohort::noise(&[12; 6], 60, 1).with_signal(2.0).with_split().save();
    assert!(!evaluate(&sandbox, "--genes 1,2,all --bags 10").stderr.contains(WARNING));
    let one_gene = sandbox.table("out/predictions.tsv").only("genes=1 rule=single");
    assert!(best_classes(&one_gene).iter().any(|classes| classes.len() > 1));
}

#[test]
fn evaluate_counts_the_ties_of_each_methods_headline() {
    let sandbox = twenty_classes();
    let outcome = evaluate(&sandbox, "--method lda,svm --genes 2,all --bags 30");
    let headline = sandbox.table("out/predictions.tsv").only("method=svm genes=all rule=avg");
    let ties = best_classes(&headline).iter().filter(|classes| classes.len() > 1).count();
    outcome.assert_says(&format!("warning: {ties} of 60 calls by svm"), &["rule avg", WARNING]);
    assert_eq!(outcome.stderr.matches(WARNING).count(), 1);
    assert!(sandbox.read("out/report.html").contains(WARNING));

    let rare_class = Cohort::noise(&[180, 20], 2, 1).with_split().save();
    evaluate(&rare_class, "--genes all --bags 0 --threshold tuned")
        .assert_says("warning: 50 of 50 calls", &[WARNING]);
}
