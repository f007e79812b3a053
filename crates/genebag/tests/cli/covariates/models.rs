//! A saved model with covariates.

use super::{DATA, QUICK, patients};
use crate::cohort::Sample;
use crate::sandbox::{Sandbox, Table, assert_close};

const NEW: &str = "matrix.tsv --samples sheet.tsv";

fn fitted(options: &str) -> Sandbox {
    let sandbox = patients(1.0).save();
    sandbox.run(&format!("fit {DATA} {options} --where split=train --out model.ron"));
    sandbox
}

#[test]
fn it_gives_the_combined_result_of_the_split() {
    for (options, rule) in [
        (QUICK, "avg"),
        ("--genes 8 --bags 5 --threshold tuned", "avg"),
        ("--genes 8 --bags 0 --class-weights --kernel rbf", "single"),
        ("--genes 6 --method tsp", "single"),
        ("--genes tuned --method enet", "single"),
    ] {
        let sandbox = fitted(options);
        assert!(sandbox.read("model.ron").contains("version: 2"));
        sandbox.run(&format!("evaluate {DATA} {options} --cv column:split --out out"));
        let method = options.split_once("--method ").map_or("svm", |parts| parts.1);
        let evaluated = sandbox.table("out/predictions.tsv");
        let evaluated = evaluated.only(&format!("method={method}+clinical rule={rule}"));
        let outcome = sandbox.run(&format!("predict model.ron {NEW} --where split=test"));
        outcome.assert_no_warning();
        assert_eq!(outcome.table().texts("call"), evaluated.texts("call"), "{options}");
        for column in ["score", "probability"] {
            assert_close(&outcome.table().numbers(column), &evaluated.numbers(column), 1e-4);
        }
    }
}

/// A sample's score from the table and the words of `show`.
fn by_hand(table: &Table, intercept: f64, sample: &Sample) -> f64 {
    let mut score = intercept;
    for row in &table.rows {
        let [gene, weight, mean, sd, _, column, category] = &row[..] else { panic!("{row:?}") };
        let cell = sample.notes.iter().find(|note| note.0 == column).map(|note| &note.1);
        let x = match cell {
            None => Some(sample.values[gene[1..].parse::<usize>().unwrap()]),
            Some(cell) if category == "NA" => cell.parse().ok(),
            Some(cell) => (!cell.is_empty()).then_some(f64::from(cell == category)),
        };
        let [weight, mean, sd] = [weight, mean, sd].map(|text| text.parse::<f64>().unwrap());
        score += x.map_or(0.0, |x| weight * (x - mean) / sd);
    }
    score
}

#[test]
fn the_table_of_show_gives_its_scores_also_once_adapted() {
    let sandbox = fitted(&format!("{QUICK} --prep gene-z --threshold tuned"));
    sandbox.run("adapt model.ron matrix.tsv --out adapted.ron");
    for model in ["model.ron", "adapted.ron"] {
        let shown = sandbox.run(&format!("show {model}"));
        let intercept = shown.stderr.lines().find_map(|line| line.strip_prefix("intercept = "));
        let (table, intercept) = (shown.table(), intercept.unwrap().parse().unwrap());
        let samples = patients(1.0).samples;
        let expected: Vec<f64> = samples.iter().map(|it| by_hand(&table, intercept, it)).collect();
        let found = sandbox.run(&format!("predict {model} {NEW}")).table().numbers("score");
        assert_close(&found, &expected, 1e-3);
    }
    let json = sandbox.run("show model.ron --json").stdout;
    assert!(json.contains(r#""covariate": "grade""#) && json.contains(r#""category": "high""#));
}

#[test]
fn adapting_undoes_a_shift_and_can_be_repeated() {
    let sandbox = fitted(&format!("{QUICK} --prep gene-z"));
    let scores = |model: &str, matrix: &str| {
        sandbox
            .run(&format!("predict {model} {matrix} --samples sheet.tsv"))
            .table()
            .numbers("score")
    };
    sandbox.write("far.tsv", patients(1.0).map_values(|value| 0.8 * value + 4.0).matrix());
    let outcome = sandbox.run("adapt model.ron far.tsv --out far.ron");
    outcome.assert_says("note:", &["only the genes", "age"]);
    sandbox.run("adapt far.ron far.tsv --out again.ron");
    assert_close(&scores("far.ron", "far.tsv"), &scores("model.ron", "matrix.tsv"), 1.0);
    assert_close(&scores("again.ron", "far.tsv"), &scores("far.ron", "far.tsv"), 1e-4);
}

#[test]
fn it_asks_for_its_columns_and_takes_other_names() {
    let sandbox = fitted(QUICK);
    let expected = sandbox.run(&format!("predict model.ron {NEW}")).stdout;
    sandbox.refuse("predict model.ron matrix.tsv", &["age", "grade", "--samples"]);
    let sheet = sandbox.read("sheet.tsv").replacen("\tage", "\tyears", 1).replace("high", "HIGH");
    sandbox.write("sheet.tsv", sheet);
    sandbox.refuse(&format!("predict model.ron {NEW}"), &["no column", "age", "--covariates"]);
    sandbox
        .refuse(&format!("predict model.ron {NEW} --covariates years"), &["one column for each"]);
    let outcome = sandbox.run(&format!("predict model.ron {NEW} --covariates grade,years"));
    outcome.assert_says("note:", &["years", "stands for", "age"]);
    assert_eq!(outcome.stdout, expected);

    sandbox.run(&format!("fit {NEW} {QUICK} --out plain.ron"));
    sandbox.refuse(&format!("predict plain.ron {NEW} --covariates grade"), &["without covariates"]);
}

#[test]
fn new_cells_that_it_cannot_use_are_named() {
    let sandbox = fitted(QUICK);
    let with_cell = |column: usize, cell: &str, samples: usize| {
        let mut cohort = patients(1.0);
        cohort.samples[..samples].iter_mut().for_each(|it| it.notes[column].1 = cell.into());
        cohort.save_in(&sandbox);
        sandbox.attempt(&format!("predict model.ron {NEW}"))
    };
    let unseen = with_cell(1, "G4", 1);
    unseen.assert_says("warning:", &["never saw", "G4", "grade"]);
    assert_eq!(unseen.stdout, with_cell(1, "NA", 1).stdout);
    with_cell(0, "61 years", 1).assert_says("error:", &["age", "unit", "61 years"]);
    with_cell(0, "old", 1).assert_says("error:", &["age", "numbers", "old"]);
    with_cell(0, "20000", 80).assert_says("warning:", &["age", "same unit"]);
    with_cell(0, "", 80).assert_says("warning:", &["age", "missing in 80"]);
}
