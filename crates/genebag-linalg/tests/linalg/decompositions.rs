use genebag_core::Matrix;
use genebag_linalg::{Eigen, Error, Svd};

use crate::{assert_close, noise, plain_products};

/// Σ valueᵢ · leftᵢᵀ · rightᵢ, after checking that the vectors are orthonormal.
fn rebuilt(left: &Matrix, values: &[f64], right: &Matrix) -> Matrix {
    assert!(values.is_sorted_by(|a, b| a >= b));
    let identity = Matrix::from_fn(values.len(), values.len(), |i, j| f64::from(i == j));
    assert_close(&plain_products(left, left), &identity);
    assert_close(&plain_products(right, right), &identity);
    Matrix::from_fn(left.columns(), right.columns(), |row, column| {
        (0..values.len()).map(|i| values[i] * left[(i, row)] * right[(i, column)]).sum()
    })
}

#[test]
fn eigenvectors_rebuild_the_matrix() {
    for size in [0, 1, 2, 17, 140] {
        let x = noise(size, size, 1);
        let symmetric = Matrix::from_fn(size, size, |i, j| x[(i, j)] + x[(j, i)]);
        let eigen = Eigen::of_symmetric(&symmetric).unwrap();
        assert_close(&rebuilt(eigen.vectors(), eigen.values(), eigen.vectors()), &symmetric);
    }
}

#[test]
fn singular_vectors_rebuild_the_matrix_and_find_its_rank() {
    for (samples, genes, rank) in [(6, 600, 6), (600, 6, 6), (20, 30, 3), (30, 20, 3), (4, 5, 0)] {
        let x = plain_products(&noise(samples, rank, 1), &noise(genes, rank, 2));
        let svd = Svd::of(&x, usize::MAX).unwrap();
        assert_eq!(svd.values().len(), rank);
        assert_close(&rebuilt(svd.left(), svd.values(), svd.right()), &x);

        let from_gram = Svd::with_gram(&x, &plain_products(&x, &x), usize::MAX).unwrap();
        assert_close(from_gram.right(), svd.right());
        assert_eq!(Svd::of(&x, 2).unwrap().values(), &svd.values()[..rank.min(2)]);
    }
}

#[test]
fn bad_matrices_are_errors() {
    assert!(matches!(Eigen::of_symmetric(&noise(2, 3, 1)), Err(Error::Shape(_))));
    assert!(matches!(Svd::with_gram(&noise(2, 3, 1), &noise(3, 3, 1), 1), Err(Error::Shape(_))));
    for bad in [f64::NAN, f64::INFINITY, 1e200] {
        let x = Matrix::from_rows(&[[1.0, 2.0], [bad, 3.0]]).unwrap();
        assert_eq!(Svd::of(&x, 2), Err(Error::NotFinite));
    }
}

#[test]
fn eigenvalues_scale_with_the_matrix() {
    // Large enough for faer to divide and conquer.
    let x = noise(140, 140, 1);
    let gram = plain_products(&x, &x);
    let unscaled = Eigen::of_symmetric(&gram).unwrap();
    for scale in [1e-200, 1e-30, 1e30, 1e200] {
        let scaled = Matrix::from_fn(140, 140, |i, j| scale * gram[(i, j)]);
        let eigen = Eigen::of_symmetric(&scaled).unwrap();
        for (found, expected) in eigen.values().iter().zip(unscaled.values()) {
            assert!((found / scale - expected).abs() < 1e-10, "at scale {scale:e}");
        }
    }
}
