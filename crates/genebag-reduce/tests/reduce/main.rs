//! The reductions against scikit-learn, known answers and invariances.

mod degenerate;
mod ica;
mod nmf;
mod pca;

use genebag_core::{Matrix, Seed};
use serde::Deserialize;
use serde::de::DeserializeOwned;

fn noise(samples: usize, genes: usize, seed: u64) -> Matrix {
    let mut draws = Seed::new(seed).draws();
    Matrix::from_fn(samples, genes, |_, _| draws.normal())
}

fn peer_cases<Case: DeserializeOwned>(name: &str) -> Vec<Case> {
    #[derive(Deserialize)]
    struct Fixture<Case> {
        cases: Vec<Case>,
    }
    let text = std::fs::read_to_string(format!("../../fixtures/peers/{name}.json")).unwrap();
    let Fixture { cases } = serde_json::from_str(&text).unwrap();
    assert!(!cases.is_empty());
    cases
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() < 1e-7, "{found} is not {expected}");
    }
}
