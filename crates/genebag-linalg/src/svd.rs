use genebag_core::{Error as Shape, Matrix, Samples, Stop};

use crate::product::weighted_sums_until;
use crate::{Eigen, Error, gram_until, inner_products_until};

/// The share of the sum of squares below which a Gram matrix cannot tell a direction from rounding.
const RANK_TOLERANCE: f64 = 1e-12;

/// The leading singular values and vectors of a matrix of samples by genes.
///
/// They come from the Gram matrix of the shorter side, so nothing larger than the data is formed.
/// Singular values below 10⁻⁶ of the Frobenius norm count as 0 and are left out. In each right
/// vector, the entry of the largest magnitude is positive.
#[derive(Clone, Debug, PartialEq)]
pub struct Svd {
    values: Vec<f64>,
    left: Matrix,
    right: Matrix,
}

impl Svd {
    /// Finds up to `limit` singular values, with their vectors.
    ///
    /// # Errors
    /// If a value is not finite or its square overflows.
    pub fn of(samples: &dyn Samples, limit: usize) -> Result<Self, Error> {
        Self::of_until(samples, limit, &Stop::new())
    }

    /// As [`Svd::of`], ending early on request.
    ///
    /// # Errors
    /// As [`Svd::of`], and if `stop` is requested.
    #[doc(hidden)]
    pub fn of_until(samples: &dyn Samples, limit: usize, stop: &Stop) -> Result<Self, Error> {
        if samples.sample_count() <= samples.gene_count() {
            return Self::with_gram_until(samples, &gram_until(samples, stop)?, limit, stop);
        }
        let (values, right) =
            leading(&gram_until(&samples.to_matrix().transposed(), stop)?, limit)?;
        let left = inner_products_until(samples, &divided(&right, &values), stop)?.transposed();
        Ok(Self { values, left, right }.with_fixed_signs())
    }

    /// As [`Svd::of`], for a caller who already has X·Xᵀ.
    ///
    /// # Errors
    /// If `gram` is not finite or has not a row and a column for each sample.
    pub fn with_gram(samples: &dyn Samples, gram: &Matrix, limit: usize) -> Result<Self, Error> {
        Self::with_gram_until(samples, gram, limit, &Stop::new())
    }

    /// As [`Svd::with_gram`], ending early on request.
    ///
    /// # Errors
    /// As [`Svd::with_gram`], and if `stop` is requested.
    #[doc(hidden)]
    pub fn with_gram_until(
        samples: &dyn Samples,
        gram: &Matrix,
        limit: usize,
        stop: &Stop,
    ) -> Result<Self, Error> {
        Shape::check_size("rows of the Gram matrix", samples.sample_count(), gram.rows())?;
        stop.check()?;
        let (values, left) = leading(gram, limit)?;
        let right = weighted_sums_until(&divided(&left, &values), samples, stop)?;
        Ok(Self { values, left, right }.with_fixed_signs())
    }

    /// The singular values, which are positive, in falling order.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    /// The left singular vectors: a row for each value and a column for each sample.
    pub fn left(&self) -> &Matrix {
        &self.left
    }

    /// The right singular vectors: a row for each value and a column for each gene.
    pub fn right(&self) -> &Matrix {
        &self.right
    }

    fn with_fixed_signs(mut self) -> Self {
        for index in 0..self.values.len() {
            let right = self.right.row_mut(index);
            let mut largest = 0.0_f64;
            for &value in right.iter() {
                if value.abs() > largest.abs() {
                    largest = value;
                }
            }
            if largest < 0.0 {
                right.iter_mut().for_each(|value| *value = -*value);
                self.left.row_mut(index).iter_mut().for_each(|value| *value = -*value);
            }
        }
        self
    }
}

/// The roots of the leading eigenvalues that are not rounding noise, and their vectors.
fn leading(gram: &Matrix, limit: usize) -> Result<(Vec<f64>, Matrix), Error> {
    let eigen = Eigen::of_symmetric(gram)?;
    let floor: f64 = eigen.values().iter().map(|value| RANK_TOLERANCE * value).sum();
    if !floor.is_finite() {
        return Err(Error::NotFinite);
    }
    let kept = eigen.values().iter().take(limit);
    let kept = kept.take_while(|&&value| value > floor.max(f64::MIN_POSITIVE));
    let values: Vec<f64> = kept.map(|value| value.sqrt()).collect();
    let vectors = &eigen.vectors().as_slice()[..values.len() * gram.rows()];
    let vectors = Matrix::new(values.len(), gram.rows(), vectors)?;
    Ok((values, vectors))
}

fn divided(vectors: &Matrix, values: &[f64]) -> Matrix {
    Matrix::from_fn(vectors.rows(), vectors.columns(), |row, column| {
        vectors[(row, column)] / values[row]
    })
}
