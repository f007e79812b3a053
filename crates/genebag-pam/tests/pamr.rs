//! Against R's pamr, whose values fixtures/peers/pam.R writes.

use genebag_core::{Labels, Matrix, Stop};
use genebag_pam::{Path, Priors};
use serde::Deserialize;

#[derive(Deserialize)]
struct Fixture {
    cases: [Case; 3],
}

#[derive(Deserialize)]
struct Case {
    train: Vec<Vec<f64>>,
    test: Vec<Vec<f64>>,
    classes: Vec<usize>,
    equal_priors: bool,
    thresholds: Vec<f64>,
    gene_counts: Vec<usize>,
    steps: [Step; 3],
}

#[derive(Deserialize)]
struct Step {
    step: usize,
    centroids: Vec<Vec<f64>>,
    probabilities: Vec<Vec<f64>>,
    calls: Vec<usize>,
}

fn cases() -> [(Case, Path); 3] {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../fixtures/peers/pam.json");
    let fixture: Fixture = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    fixture.cases.map(|case| {
        let labels = Labels::new(case.classes.clone(), case.steps[0].centroids.len()).unwrap();
        let priors = if case.equal_priors { Priors::Equal } else { Priors::Shares };
        let train = Matrix::from_rows(&case.train).unwrap();
        (case, Path::fit(&train, &labels, priors, &Stop::new()).unwrap())
    })
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
    }
}

fn probabilities(scores: &[f64]) -> Vec<f64> {
    let scores = if let [log_odds] = scores { &[0.0, *log_odds] } else { scores };
    let total: f64 = scores.iter().map(|score| score.exp()).sum();
    scores.iter().map(|score| score.exp() / total).collect()
}

#[test]
fn the_thresholds_and_gene_counts_are_those_of_pamr() {
    for (case, path) in cases() {
        assert_close(path.thresholds(), &case.thresholds);
        let counts: Vec<usize> = path.thresholds().iter().map(|&it| path.genes(it).len()).collect();
        assert_eq!(counts, case.gene_counts);
    }
}

#[test]
fn the_centroids_probabilities_and_calls_are_those_of_pamr() {
    for (case, path) in cases() {
        for step in &case.steps {
            let classifier = path.classifier(path.thresholds()[step.step]).unwrap();
            for (found, all) in classifier.centroids().iter_rows().zip(&step.centroids) {
                let in_use: Vec<f64> = classifier.genes().iter().map(|&gene| all[gene]).collect();
                assert_close(found, &in_use);
            }
            let scores = classifier.scores(&Matrix::from_rows(&case.test).unwrap()).unwrap();
            for (sample, &call) in step.calls.iter().enumerate() {
                let found = probabilities(scores.row(sample));
                assert_close(&found, &step.probabilities[sample]);
                assert!(found.iter().all(|&probability| probability <= found[call]));
            }
        }
    }
}
