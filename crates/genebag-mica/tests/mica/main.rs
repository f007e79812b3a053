//! The transform and the filter against PyWavelets, and their invariances.

mod filter;
mod wavelet;

use genebag_core::{Matrix, Seed};
use serde::de::DeserializeOwned;

fn noise(samples: usize, genes: usize, seed: u64) -> Matrix {
    let mut draws = Seed::new(seed).draws();
    Matrix::from_fn(samples, genes, |_, _| draws.normal())
}

fn peer<T: DeserializeOwned>(pointer: &str) -> T {
    let text = std::fs::read_to_string("../../fixtures/peers/wavelet.json").unwrap();
    let fixture: serde_json::Value = serde_json::from_str(&text).unwrap();
    T::deserialize(fixture.pointer(pointer).unwrap()).unwrap()
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(expected) {
        assert!((found - expected).abs() < 1e-11, "{found} is not {expected}");
    }
}
