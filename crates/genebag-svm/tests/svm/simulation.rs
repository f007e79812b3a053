//! Seeded problems.

use genebag_core::{Matrix, Seed};
use genebag_svm::Kernel;

/// Normal noise; the first five genes of the positive samples are shifted by 0.8.
pub(crate) fn samples(seed: u64, count: usize, genes: usize) -> (Matrix, Vec<bool>) {
    let mut draws = Seed::new(seed).draws();
    let positive: Vec<bool> = (0..count).map(|i| i == 0 || i > 1 && draws.below(5) < 2).collect();
    let shift = |i: usize, gene: usize| if positive[i] && gene < 5 { 0.8 } else { 0.0 };
    (Matrix::from_fn(count, genes, |i, gene| draws.normal() + shift(i, gene)), positive)
}

/// A row of `cost`, and then bootstrap counts times `cost`.
pub(crate) fn bounds(seed: u64, count: usize, bags: usize, cost: f64) -> Matrix {
    let mut draws = Seed::new(seed).child("bags", 0).draws();
    let mut bounds = Matrix::zeros(1 + bags, count);
    bounds.row_mut(0).fill(cost);
    for bag in 1..=bags {
        for _ in 0..count {
            bounds[(bag, draws.below(count))] += cost;
        }
    }
    bounds
}

pub(crate) fn kernels(genes: usize) -> [Kernel; 3] {
    let gamma = 1.0 / genes as f64;
    [
        Kernel::Linear,
        Kernel::Polynomial { gamma, coef0: 1.0, degree: 3 },
        Kernel::Gaussian { gamma },
    ]
}

pub(crate) fn gram(kernel: Kernel, samples: &Matrix) -> Matrix {
    kernel.matrix(samples, samples).unwrap()
}
