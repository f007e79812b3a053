//! What `show` prints of each kind of model.

use serde_json::Value;

use crate::cohort::{Cohort, DATA};
use crate::sandbox::{Sandbox, Table, checkout};

fn json(sandbox: &Sandbox, model: &str) -> Value {
    serde_json::from_str(&sandbox.run(&format!("show {model} --json")).stdout).unwrap()
}

#[test]
fn released_models_are_shown() {
    let sandbox = Sandbox::new();
    for (name, has_weights) in [
        ("linear", true),
        ("gaussian", false),
        ("nmf-polynomial", false),
        ("mica-three-classes", true),
    ] {
        sandbox.copy(&checkout().join(format!("fixtures/stored/1/models/{name}.ron")), "model.ron");
        let shown = sandbox.run("show model.ron");
        shown.assert_says("Model:", &["trained on", "prep"]);
        let (table, object) = (shown.table(), json(&sandbox, "model.ron"));
        assert_eq!(table.header[..5], ["gene", "weight", "mean", "sd", "occurrence"]);
        assert_eq!(table.header.contains(&"class".into()), name == "mica-three-classes");
        assert_eq!(table.rows.len(), object["genes"].as_array().unwrap().len());
        assert_eq!(table.texts("weight")[0] != "NA", has_weights, "{name}");
        assert_eq!(!object["intercept"].is_null(), has_weights);
        assert_eq!(shown.stderr.contains("So the weights are NA"), !has_weights);
    }
}

#[test]
fn the_json_holds_the_table_and_the_intercept() {
    let sandbox = Cohort::easy().save();
    sandbox.run(&format!("fit {DATA} --genes 4 --bags 3 --out model.ron"));
    let (shown, object) = (sandbox.run("show model.ron"), json(&sandbox, "model.ron"));
    let (table, genes) = (shown.table(), object["genes"].as_array().unwrap());
    assert_eq!(Vec::from_iter(genes.iter().map(|row| &row["gene"])), table.texts("gene"));
    for column in ["weight", "mean", "sd"] {
        let numbers = Vec::from_iter(genes.iter().map(|row| row[column].as_f64().unwrap()));
        crate::sandbox::assert_close(&numbers, &table.numbers(column), 1e-14);
    }
    assert!(table.numbers("weight").is_sorted_by(|one, next| one.abs() >= next.abs()));
    shown.assert_says("intercept = ", &[&object["intercept"].to_string()[..12]]);
    assert_eq!((&object["gives_scores"], &object["classes"][1]), (&true.into(), &"b".into()));
}

#[test]
fn a_rule_that_is_no_sum_is_not_passed_off_as_one() {
    let sandbox = Cohort::easy().save();
    sandbox.run(&format!("fit {DATA} --genes 4 --bags 3 --rule vote --out model.ron"));
    sandbox.run("show model.ron").assert_says("The weights", &["rule is vote", "other scores"]);
    assert_eq!(json(&sandbox, "model.ron")["gives_scores"], false);
}

#[test]
fn ids_stay_text_and_repeated_ones_are_told_apart() {
    let mut cohort = Cohort::easy().pick_genes(0..4);
    cohort.genes = ["=1+1", "@x", "twin", "twin"].map(String::from).to_vec();
    let sandbox = cohort.save();
    sandbox.run(&format!("fit {DATA} --genes all --bags 0 --out model.ron"));
    let shown = sandbox.run("show model.ron");
    let Table { mut rows, .. } = shown.table();
    rows.sort_by_key(|row| (row[0].clone(), row[4].clone()));
    let named = Vec::from_iter(rows.iter().map(|row| format!("{} {}", row[0], row[4])));
    assert_eq!(named, ["'=1+1 1", "'@x 1", "twin 1", "twin 2"]);
    shown.assert_says("Several genes", &["twin", "occurrence"]);
}

#[test]
fn a_file_that_is_no_model_is_refused() {
    let sandbox = Cohort::easy().save();
    sandbox.refuse("show matrix.tsv", &["matrix.tsv", "not a genebag model"]);
    sandbox.write("study.ron", r#"(version: 1, profiles: [(matrix: "matrix.tsv")])"#);
    sandbox.refuse("show study.ron", &["study.ron", "a study file", "genebag fit"]);
    sandbox.refuse("show absent.ron", &["absent.ron"]);
}
