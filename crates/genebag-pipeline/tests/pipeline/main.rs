//! Properties that every method, filter and model has.

mod adapting;
mod blend;
mod conformance;
mod many_bags;
mod members;
mod model_file;
mod own_genes;
mod tuning;

use genebag_core::{Labels, Matrix, Seed};

/// Standard normal values, sorted by class. The first ten genes are higher by `shift` in class 1.
fn cohort(samples: usize, genes: usize, shift: f64, seed: u64) -> (Matrix, Labels) {
    let mut draws = Seed::new(seed).draws();
    let positive: Vec<bool> = (0..samples).map(|sample| 2 * sample >= samples).collect();
    let values = Matrix::from_fn(samples, genes, |sample, gene| {
        draws.normal() + if positive[sample] && gene < 10 { shift } else { 0.0 }
    });
    (values, Labels::from_positive(&positive))
}

fn ids(count: usize) -> Vec<String> {
    (0..count).map(|index| format!("id{index:03}")).collect()
}
