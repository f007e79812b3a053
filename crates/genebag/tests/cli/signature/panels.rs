//! Predicting from a file that holds only a model's own genes.

use super::{REFERENCES, new_samples, place_of, with_references};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

/// The genes that `show` lists, and the references if the model has them.
fn panel_of(sandbox: &Sandbox, cohort: &Cohort) -> Cohort {
    let shown = sandbox.run("show model.ron");
    let table = shown.table();
    let mut genes = table.texts("gene");
    if table.header.contains(&"other_gene".into()) {
        genes.extend(table.texts("other_gene"));
    }
    if shown.stderr.contains("and the references: g20, g21, g22") {
        genes.extend(["g20", "g21", "g22"]);
    }
    genes.sort_unstable();
    genes.dedup();
    cohort.clone().pick_genes(genes.into_iter().map(|gene| place_of(cohort, gene)))
}

fn check(training: &Cohort, new: &Cohort, all_options: &[String]) {
    let sandbox = training.save();
    sandbox.write("whole.tsv", new.matrix());
    for options in all_options {
        println!("{options}");
        let fit = sandbox.run(&format!("fit {DATA} {options} --out model.ron"));
        assert!(!fit.stderr.contains("needs all"));
        let panel = panel_of(&sandbox, new);
        assert!(panel.genes.len() < new.genes.len());
        sandbox.write("panel.tsv", panel.matrix());
        let outcome = sandbox.run("predict model.ron panel.tsv");
        outcome.assert_no_warning();
        assert_eq!(outcome.stdout, sandbox.run("predict model.ron whole.tsv").stdout);
    }
}

#[test]
fn every_method_predicts_the_same_from_its_panel() {
    let methods = [
        "--genes 2 --bags 5",
        "--genes 2,8,blend --bags 0",
        "--genes 4 --bags 0 --kernel rbf",
        "--genes 8 --bags 0 --method pca-svm",
        "--genes 8 --method enet",
        "--genes 8 --method pam",
        "--genes 8 --method tsp",
    ];
    let with = |prep: &str| methods.map(|method| format!("{method} --prep {prep}"));
    check(&Cohort::easy(), &new_samples(), &with("gene-z"));
    let [training, new] = [Cohort::easy(), new_samples()].map(with_references);
    check(&training, &new, &with(&format!("{REFERENCES},gene-z")));
}

#[test]
fn a_panel_of_counts_is_not_judged_by_its_total() {
    let counts = |samples, seed| {
        let mut cohort = with_references(Cohort::noise(&[samples; 2], 600, seed).with_signal(2.0));
        cohort.samples.iter_mut().for_each(|sample| sample.values[100..130].fill(-9.0));
        cohort.map_values(|log| log.exp2().round())
    };
    let preps = [format!("floor,log2,{REFERENCES},gene-z"), "floor,log2,gene-z".into()];
    check(
        &counts(20, 1),
        &counts(8, 2),
        &preps.map(|it| format!("--genes 4 --bags 0 --prep {it}")),
    );
}

#[test]
fn a_cohort_of_the_rare_class_is_no_shift() {
    let training = Cohort::noise(&[50, 8], 60, 1).with_signal(6.0);
    let new = Cohort::noise(&[0, 12], 60, 2).with_signal(6.0);
    check(&training, &new, &["--genes 4 --bags 0".into()]);
}

#[test]
fn a_constant_gene_is_not_needed() {
    let mut training = Cohort::easy();
    training.samples.iter_mut().for_each(|sample| sample.values[30] = 8.0);
    check(&training, &new_samples(), &["--genes all --bags 3".into()]);
}

#[test]
fn a_panel_on_another_scale_still_draws_a_warning() {
    let sandbox = with_references(Cohort::easy()).save();
    for prep in ["gene-z".into(), format!("{REFERENCES},gene-z")] {
        sandbox.run(&format!("fit {DATA} --genes 4 --bags 0 --prep {prep} --out model.ron"));
        let panel = panel_of(&sandbox, &with_references(new_samples()));
        sandbox.write("raw.tsv", panel.map_values(f64::exp2).matrix());
        sandbox.run("predict model.ron raw.tsv").assert_says("warning:", &["another scale"]);
    }
}

#[test]
fn fit_and_show_name_a_prep_that_allows_a_panel() {
    let sandbox = with_references(Cohort::easy()).map_values(f64::exp2).save();
    for (prep, step) in [
        ("floor,log2,sample-z,gene-z", "sample-z"),
        ("log-cpm,gene-z", "log-cpm"),
        ("quantile,log2,gene-z", "quantile"),
        ("rank", "rank"),
    ] {
        let fit =
            sandbox.run(&format!("fit {DATA} --genes 4 --bags 0 --prep {prep} --out model.ron"));
        let words = ["needs all 60 genes", step, "--prep floor,log2,reference=A:B:C,gene-z"];
        fit.assert_says("note:", &words);
        sandbox.run("show model.ron").assert_says("No panel", &words);
    }
}
