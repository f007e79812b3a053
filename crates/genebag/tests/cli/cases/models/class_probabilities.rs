//! Beyond two classes, every class has a probability.

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Sandbox, Table, assert_close, checkout};

/// For each row, the numbers in the columns whose names start with `prefix`.
fn by_class(table: &Table, prefix: &str) -> Vec<Vec<f64>> {
    let names = table.header.iter().filter(|name| name.starts_with(prefix));
    let columns: Vec<Vec<f64>> = names.map(|name| table.numbers(name)).collect();
    (0..table.rows.len()).map(|row| columns.iter().map(|column| column[row]).collect()).collect()
}

/// The slope and the intercept, read from the model's text.
fn sigmoid(model: &str) -> [f64; 2] {
    let (_, rest) = model.split_once("sigmoid:").unwrap();
    let words = rest.split(|letter: char| letter.is_whitespace() || "(),:".contains(letter));
    let numbers: Vec<f64> = words.filter_map(|word| word.parse().ok()).take(2).collect();
    [numbers[0], numbers[1]]
}

/// Recomputes the probabilities from the table's scores and the model's file.
#[track_caller]
fn assert_follows_formula(table: &Table, model: &str) {
    let [slope, intercept] = sigmoid(model);
    assert!(slope > 0.0);
    for (scores, found) in by_class(table, "score:").iter().zip(by_class(table, "probability:")) {
        let mut sorted = scores.clone();
        sorted.sort_by(|one, other| other.total_cmp(one));
        let lead = |score: f64| score - if score == sorted[0] { sorted[1] } else { sorted[0] };
        let sigmoid = |&score: &f64| 1.0 / (1.0 + (-slope * lead(score) - intercept).exp());
        let sum: f64 = scores.iter().map(sigmoid).sum();
        assert_close(&found, &Vec::from_iter(scores.iter().map(|it| sigmoid(it) / sum)), 1e-12);
    }
}

fn four_classes() -> Sandbox {
    Cohort::noise(&[24, 20, 16, 12], 60, 2).with_signal(1.2).with_split().save()
}

fn predict(sandbox: &Sandbox, options: &str) -> Table {
    sandbox.run(&format!("fit {DATA} --bags 9 {options} --where split=train --out model.ron"));
    sandbox.run(&format!("predict model.ron {DATA} --where split=test --out calls")).table()
}

#[test]
fn they_follow_the_formula_and_are_largest_for_the_call() {
    let sandbox = four_classes();
    for options in ["--genes tuned", "--genes all --rule vote", "--genes 16 --method dlda"] {
        let table = predict(&sandbox, options);
        assert_follows_formula(&table, &sandbox.read("model.ron"));
        for (row, shares) in by_class(&table, "probability:").iter().enumerate() {
            let of_call = table.numbers(&format!("probability:{}", table.texts("call")[row]))[row];
            assert!(shares.iter().all(|&share| share <= of_call), "{options}");
        }
    }
}

#[test]
fn a_released_model_has_them_after_its_released_columns() {
    let (sandbox, stored) = (Sandbox::new(), checkout().join("fixtures/stored/1"));
    sandbox.copy(&stored.join("models/mica-three-classes.ron"), "model.ron");
    sandbox.copy(&stored.join("models/mica-three-classes.tsv"), "released.tsv");
    sandbox.copy(&stored.join("new.tsv"), "new.tsv");
    let table = sandbox.run("predict model.ron new.tsv").table();
    assert!(table.header.starts_with(&sandbox.table("released.tsv").header));
    assert_follows_formula(&table, &sandbox.read("model.ron"));
}

#[test]
fn a_moved_threshold_leaves_them_alone() {
    let sandbox = four_classes();
    let [moved, plain] =
        ["tuned", "zero"].map(|how| predict(&sandbox, &format!("--genes 16 --threshold {how}")));
    assert_ne!(moved.texts("call"), plain.texts("call"));
    assert_eq!(by_class(&moved, "probability:"), by_class(&plain, "probability:"));
}

#[test]
fn evaluate_lists_and_scores_those_that_predict_gives() {
    let sandbox = four_classes();
    let table = predict(&sandbox, "--genes 16");
    let expected = by_class(&table, "probability:");
    sandbox.run(&format!(
        "evaluate {DATA} --bags 9 --genes 16 --probabilities --cv column:split --out out"
    ));
    let found = by_class(&sandbox.table("out/predictions.tsv").only("rule=avg"), "probability:");
    assert_close(&found.concat(), &expected.concat(), 1e-6);

    // Σ (p − y)² is Σ p² − 2 p(truth) + 1.
    let mut sum: f64 = expected.concat().iter().map(|p| p * p).sum();
    for (row, truth) in table.texts("truth").into_iter().enumerate() {
        sum += 1.0 - 2.0 * table.numbers(&format!("probability:{truth}"))[row];
    }
    let scores = [
        sandbox.table("calls/summary.tsv").mean("metric=multiclass_brier"),
        sandbox.table("out/summary.tsv").mean("rule=avg metric=multiclass_brier"),
    ];
    assert_close(&scores, &[sum / expected.len() as f64; 2], 1e-6);
}

#[test]
fn a_model_that_could_not_be_calibrated_has_the_columns_without_values() {
    let sandbox = Cohort::noise(&[10, 10, 1], 60, 1).with_signal(3.0).save();
    sandbox.run(&format!("fit {DATA} --bags 0 --genes 8 --out model.ron"));
    let outcome = sandbox.run(&format!("predict model.ron {DATA} --out calls"));
    outcome.assert_says("note", &["probabilities are NA"]);
    assert!(outcome.table().texts("probability:c").iter().all(|&cell| cell == "NA"));
}
