//! The labels were used before genebag saw the matrix.

use super::advice::{WITH_SHEET, evaluate, finding, kinds};
use crate::cohort::{Cohort, DATA};
use crate::sandbox::Sandbox;

/// Every fourth value takes a `summary` of the others among the samples that `share` it.
fn filled(share: fn(usize) -> usize, summary: fn(&mut [f64]) -> f64) -> Cohort {
    let mut cohort = Cohort::noise(&[20, 20], 60, 2);
    for gene in 0..60 {
        let is_gap = |sample: usize| (sample + gene).is_multiple_of(4);
        for gap in (0..40).filter(|&sample| is_gap(sample)) {
            let others = (0..40).filter(|&sample| !is_gap(sample) && share(sample) == share(gap));
            let mut values: Vec<f64> = others.map(|at| cohort.samples[at].values[gene]).collect();
            cohort.samples[gap].values[gene] = summary(&mut values);
        }
    }
    cohort
}

fn mean(values: &mut [f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

#[test]
fn gaps_filled_by_class_are_found() {
    let sandbox = Sandbox::with_case("imputed-by-class");
    assert_eq!(finding(&sandbox, WITH_SHEET, "imputed-by-class")["inflates"], true);
    let words = ["repeat one value within each class", "with its gaps"];
    evaluate(&sandbox, WITH_SHEET).0.assert_says("warning:", &words);

    finding(&filled(|sample| sample / 20, median).save(), DATA, "imputed-by-class");
    let logged_later = filled(|sample| sample / 20, mean).map_values(f64::ln);
    finding(&logged_later.save(), DATA, "imputed-by-class");
}

#[test]
fn gaps_filled_from_all_samples_are_no_leak_of_labels() {
    assert_eq!(kinds(&filled(|_| 0, mean).save(), DATA), [""; 0]);
}

#[test]
fn a_batch_correction_that_kept_the_class_is_found() {
    let sandbox = Sandbox::with_case("batch-removed-with-labels");
    finding(&sandbox, WITH_SHEET, "batch-corrected-with-labels");
    let (outcome, _) = evaluate(&sandbox, &format!("{WITH_SHEET} --batch batch"));
    outcome.assert_says("warning:", &["equal means given the class", "seen the labels"]);
}

#[test]
fn a_blind_batch_correction_is_not() {
    let batch = |sample: usize| usize::from((15..35).contains(&sample));
    let mut cohort = Cohort::easy().with_column("batch", |sample| batch(sample).to_string());
    for (gene, own) in (0..60).flat_map(|gene| [(gene, 0), (gene, 1)]) {
        let samples = || (0..40).filter(|&sample| batch(sample) == own);
        let centre =
            mean(&mut samples().map(|at| cohort.samples[at].values[gene]).collect::<Vec<_>>());
        samples().for_each(|at| cohort.samples[at].values[gene] -= centre);
    }
    assert_eq!(kinds(&cohort.save(), DATA), [""; 0]);
}

#[test]
fn blends_are_found_and_no_real_sample_is_named() {
    let sandbox = Sandbox::with_case("oversampled-before");
    let found = finding(&sandbox, WITH_SHEET, "oversampled");
    let samples = found["samples"].as_array().unwrap();
    assert!(samples.iter().all(|id| id.as_str().unwrap() > "s050"), "{samples:?}");
    evaluate(&sandbox, WITH_SHEET).0.assert_says("warning:", &["mixtures", "--threshold tuned"]);
}

#[test]
fn a_gene_list_gets_a_warning_that_leaves_the_verdict_alone() {
    let sandbox = Cohort::easy().save();
    sandbox.write("list.txt", "g0\ng1\ng5\ng6\n");
    for command in ["fit --out model.ron", "evaluate --cv kfold:5x1 --out out"] {
        let outcome = sandbox.run(&format!("{command} {DATA} --gene-list list.txt"));
        outcome.assert_says("warning:", &["chosen without these samples"]);
        assert!(!outcome.stdout.contains("too good"));
    }
    let page = sandbox.read("out/report.html");
    assert!(page.contains("<b>Warning:</b> a fixed list of genes"));
    assert!(page.contains("so the classifier beats this baseline") && !page.contains("too good"));
}

#[test]
fn a_batch_is_known_by_many_names_and_a_site_in_the_body_is_none() {
    let by_class =
        |name| Cohort::easy().with_column(name, |sample| (sample / 20).to_string()).save();
    for name in ["BatchID", "seqBatch", "study", "plate_2"] {
        finding(&by_class(name), DATA, "confounded-batch");
    }
    assert_eq!(kinds(&by_class("primary_site"), DATA), [""; 0]);
}
