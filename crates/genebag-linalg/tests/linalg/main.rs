//! Every product and decomposition against plain loops.

mod decompositions;
mod products;

use genebag_core::{Matrix, Seed};

fn noise(rows: usize, columns: usize, seed: u64) -> Matrix {
    let mut draws = Seed::new(seed).draws();
    Matrix::from_fn(rows, columns, |_, _| draws.normal())
}

/// A·Bᵀ.
fn plain_products(a: &Matrix, b: &Matrix) -> Matrix {
    Matrix::from_fn(a.rows(), b.rows(), |i, j| {
        a.row(i).iter().zip(b.row(j)).map(|(a, b)| a * b).sum()
    })
}

#[track_caller]
fn assert_close(found: &Matrix, expected: &Matrix) {
    assert_eq!((found.rows(), found.columns()), (expected.rows(), expected.columns()));
    for (found, expected) in found.as_slice().iter().zip(expected.as_slice()) {
        assert!((found - expected).abs() < 1e-9, "{found} is not {expected}");
    }
}
