//! Columns that are no genes, and genes that mislead.

use super::advice::{assert_cured, evaluate, finding, follow, inspected};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

#[test]
fn clinical_columns_are_named_and_do_not_sway_the_scale() {
    let sandbox = Sandbox::with_case("clinical-columns");
    let found = finding(&sandbox, "m.csv", "clinical-data-as-genes");
    let names = ["age_at_diagnosis", "PSA [ng/mL]", "Gleason score", "days_to_death"];
    assert_eq!(found["genes"], serde_json::json!(names));
    assert_cured(&sandbox, "m.csv", "clinical-data-as-genes");

    assert_eq!(inspected(&sandbox, "m.csv")["scale"], "logarithms");
    for command in ["evaluate --cv kfold:2x1 --out out", "fit --out model.ron", "rank"] {
        let outcome = sandbox.run(&format!("{command} m.csv"));
        outcome.assert_says("note:", &["look like logarithms"]);
        assert_eq!(outcome.stderr.matches("clinical data").count(), 1, "{}", outcome.stderr);
    }
}

#[test]
fn the_labels_as_a_gene_can_be_left_out() {
    let mut cohort = Cohort::noise(&[30, 30], 60, 1);
    cohort.samples.iter_mut().for_each(|sample| sample.values[0] = f64::from(sample.label == "b"));
    assert_cured(&cohort.save(), DATA, "labels-as-genes");
}

#[test]
fn control_probes_count_only_if_they_differ() {
    let mut cohort = Cohort::noise(&[30, 30], 60, 1);
    cohort.genes[0] = "ERCC-00002".into();
    evaluate(&cohort.save(), DATA).0.assert_no_warning();
    cohort.samples[30..].iter_mut().for_each(|sample| sample.values[0] += 5.0);
    assert_cured(&cohort.save(), DATA, "control-probes");
}

#[test]
fn genes_of_a_few_reads_give_way_to_the_true_markers() {
    let sandbox = Sandbox::with_case("low-count-genes");
    let data = "m.csv --samples s.csv";
    let found = finding(&sandbox, data, "low-counts-lead");
    let low_genes = |options: &str| {
        let outcome = sandbox.run(&format!("rank {data} --genes 10 {options}"));
        let count = outcome.table().texts("gene").iter().filter(|id| id.starts_with("low")).count();
        (outcome, count)
    };
    let (outcome, count) = low_genes("");
    outcome.assert_says("warning:", &["lead the ranking", "--prep vary="]);
    assert!(count > 5);
    let (outcome, count) = low_genes(found["option"].as_str().unwrap());
    outcome.assert_no_warning();
    assert_eq!(count, 0);
}

#[test]
fn missing_values_that_follow_the_class_name_the_gene() {
    let sandbox = Sandbox::with_case("ct-undetermined");
    let (outcome, _) = evaluate(&sandbox, "na.csv --positive fusion");
    outcome
        .assert_says("warning:", &["missing values follow the class", "`assay1`", "--undetected"]);

    sandbox.write("nd.csv", sandbox.read("na.csv").replace(",NA,", ",ND,"));
    let (outcome, accuracy) = evaluate(&sandbox, "nd.csv --positive fusion --undetected 40");
    outcome.assert_no_warning();
    assert_eq!(accuracy, evaluate(&sandbox, "forty.csv --positive fusion").1);
}

#[test]
fn logged_genes_above_raw_proteins_are_not_logged_again() {
    let mut cohort = Cohort::easy();
    for sample in &mut cohort.samples {
        sample.values[50..].iter_mut().for_each(|value| *value = value.exp2());
    }
    let sandbox = cohort.save();
    assert_eq!(
        finding(&sandbox, DATA, "mixed-scales-of-genes")["genes"].as_array().unwrap().len(),
        50
    );
    assert!(follow(&sandbox, DATA, "mixed-scales-of-genes").1 > 0.85);
}

#[test]
fn row_numbers_under_any_name_qualify_the_verdict() {
    let mut cohort = Cohort::noise(&[30, 30], 60, 1);
    for (index, sample) in cohort.samples.iter_mut().enumerate() {
        sample.values[0] = (index * 2 / 3 + index) as f64;
    }
    let sandbox = cohort.save();
    let (outcome, accuracy) = evaluate(&sandbox, &format!("{DATA} --prep gene-z"));
    assert_eq!(outcome.stderr.matches("row numbers").count(), 1, "{}", outcome.stderr);
    assert!(accuracy > 0.8 && outcome.stdout.contains("too good (row-numbers-as-genes)"));
    assert_cured(&sandbox, DATA, "row-numbers-as-genes");
}
