//! Prep that leaves no gene that varies.

use crate::cohort::{Cohort, DATA};

const COMMANDS: [&str; 3] = ["evaluate --cv kfold:2 --out out", "fit --out model.ron", "rank"];

#[track_caller]
fn assert_refused(cohort: &Cohort, prep: &str, words: &[&str]) {
    let sandbox = cohort.save();
    for command in COMMANDS {
        sandbox.refuse(&format!("{command} {DATA} --prep {prep}"), words);
    }
    assert!(!sandbox.path("model.ron").exists());
}

#[test]
fn limits_for_raw_values_are_refused_on_logs() {
    for prep in
        ["clip=100:16000", "clip=100:16000,vary=5:500,log10,gene-z", "gene-z,clip=100:16000"]
    {
        assert_refused(&Cohort::easy(), prep, &["`clip=100:16000`", "no gene that varies"]);
    }
}

#[test]
fn the_other_steps_are_named_too() {
    let one_gene = Cohort::easy().pick_genes([0]);
    for step in ["log-cpm", "rank", "quantile", "sample-z"] {
        assert_refused(&one_gene, &format!("{step},gene-z"), &[&format!("`{step}`"), "varies"]);
    }
    let present_or_absent = Cohort::easy().map_values(|value| f64::from(value > 8.0));
    assert_refused(&present_or_absent, "floor,log2,gene-z", &["`floor`", "varies"]);
}

#[test]
fn a_constant_matrix_is_refused_without_blaming_a_step() {
    assert_refused(&Cohort::easy().map_values(|_| 8.0), "gene-z", &["no gene varies"]);
}

#[test]
fn limits_that_spare_some_genes_are_accepted() {
    let sandbox = Cohort::easy().save();
    for command in COMMANDS {
        sandbox.run(&format!("{command} {DATA} --prep clip=11:16000,gene-z"));
    }
}
