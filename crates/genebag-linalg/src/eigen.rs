use faer::Side;
use genebag_core::{Error as Shape, Matrix};

use crate::Error;
use crate::view::view;

/// The eigenvalues and eigenvectors of a symmetric matrix, the largest eigenvalue first.
#[derive(Clone, Debug, PartialEq)]
pub struct Eigen {
    values: Vec<f64>,
    vectors: Matrix,
}

impl Eigen {
    /// Decomposes `matrix`, of which only the lower triangle is used.
    ///
    /// # Errors
    /// If the matrix is not square or not finite, or the iteration does not converge.
    pub fn of_symmetric(matrix: &Matrix) -> Result<Self, Error> {
        let size = matrix.rows();
        Shape::check_size("columns", size, matrix.columns())?;
        if !matrix.as_slice().iter().all(|value| value.is_finite()) {
            return Err(Error::NotFinite);
        }
        if size == 0 {
            return Ok(Self { values: Vec::new(), vectors: Matrix::default() });
        }
        // faer's tolerances for large matrices assume entries near 1. A power of two scales exactly.
        let largest = matrix.as_slice().iter().fold(f64::MIN_POSITIVE, |max, v| max.max(v.abs()));
        let unit = f64::from_bits(largest.to_bits() & f64::INFINITY.to_bits());
        let scaled = Matrix::from_fn(size, size, |row, column| matrix[(row, column)] / unit);
        let rising =
            view(&scaled).self_adjoint_eigen(Side::Lower).map_err(|_| Error::NotConverged)?;
        Ok(Self {
            values: (0..size).rev().map(|index| unit * rising.S()[index]).collect(),
            vectors: Matrix::from_fn(size, size, |row, column| {
                rising.U()[(column, size - 1 - row)]
            }),
        })
    }

    /// The eigenvalues, in falling order.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The unit eigenvectors, one in each row.
    pub fn vectors(&self) -> &Matrix {
        &self.vectors
    }
}
