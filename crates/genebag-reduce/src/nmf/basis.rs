use genebag_core::{Error as Shape, Matrix, Samples, Stop};
use genebag_linalg::{Centred, gene_means, inner_products_until, row_products};

use super::nnls;
use crate::Error;

/// A coordinate whose deviation is below this share of its mean varies by rounding alone.
const LEAST_SPREAD: f64 = 1e-10;

/// A fitted NMF basis, with the training statistics that standardise its coordinates.
#[derive(Clone, Debug, PartialEq)]
pub struct NmfBasis {
    shift: f64,
    basis: Matrix,
    means: Vec<f64>,
    deviations: Vec<f64>,
}

impl NmfBasis {
    /// Builds a basis from its parts, as when loading a saved model.
    ///
    /// # Errors
    /// If the basis is empty, there is not a mean and a deviation for each of its rows, a value is
    /// not finite, or the basis or a deviation is negative.
    pub fn new(
        shift: f64,
        basis: Matrix,
        means: Vec<f64>,
        deviations: Vec<f64>,
    ) -> Result<Self, Error> {
        Shape::check_size("means", basis.rows(), means.len())?;
        Shape::check_size("deviations", basis.rows(), deviations.len())?;
        if basis.as_slice().is_empty() {
            return Err(Error::NoComponents);
        }
        for values in [&[shift], basis.as_slice(), &means, &deviations] {
            Error::check_finite(values)?;
        }
        for (name, values) in [("basis value", basis.as_slice()), ("deviation", &deviations)] {
            if values.iter().any(|&value| value < 0.0) {
                return Err(Error::Negative(name));
            }
        }
        Ok(Self { shift, basis, means, deviations })
    }

    /// Takes the statistics from the coordinates that `apply` finds, not from the fit's own W, so
    /// that training and test samples are treated alike.
    pub(super) fn standardised_on(
        training: &dyn Samples,
        shift: f64,
        basis: Matrix,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let weights = least_squares_weights(training, shift, &basis, stop)?;
        let means = gene_means(&weights);
        let deviation = |(column, mean): (usize, &f64)| {
            let squares: f64 = weights.iter_rows().map(|row| (row[column] - mean).powi(2)).sum();
            let deviation = (squares / (weights.rows() as f64 - 1.0)).sqrt();
            if deviation <= LEAST_SPREAD * mean { 0.0 } else { deviation }
        };
        let deviations = means.iter().enumerate().map(deviation).collect();
        Self::new(shift, basis, means, deviations)
    }

    /// What is added to every value before it is projected.
    pub fn shift(&self) -> f64 {
        self.shift
    }

    /// A row for each component and a column for each gene.
    pub fn basis(&self) -> &Matrix {
        &self.basis
    }

    /// The training samples' mean weight of each component.
    pub fn means(&self) -> &[f64] {
        &self.means
    }

    /// The standard deviation (n − 1) of the training samples' weights of each component.
    pub fn deviations(&self) -> &[f64] {
        &self.deviations
    }

    /// The standardised non-negative least-squares weights, samples by components.
    ///
    /// A value may still be negative after the shift. A component with a deviation of 0 gives 0.
    ///
    /// # Errors
    /// If the number of genes is not that of the basis, or a value is not finite.
    pub fn apply(&self, x: &dyn Samples) -> Result<Matrix, Error> {
        self.apply_until(x, &Stop::new())
    }

    /// As [`Self::apply`], ending early on request.
    ///
    /// # Errors
    /// As [`Self::apply`], and if `stop` is requested.
    #[doc(hidden)]
    pub fn apply_until(&self, x: &dyn Samples, stop: &Stop) -> Result<Matrix, Error> {
        let weights = least_squares_weights(x, self.shift, &self.basis, stop)?;
        let coordinates = Matrix::from_fn(weights.rows(), weights.columns(), |row, column| {
            let (mean, deviation) = (self.means[column], self.deviations[column]);
            if deviation > 0.0 { (weights[(row, column)] - mean) / deviation } else { 0.0 }
        });
        Error::check_finite(coordinates.as_slice())?;
        Ok(coordinates)
    }
}

fn least_squares_weights(
    x: &dyn Samples,
    shift: f64,
    basis: &Matrix,
    stop: &Stop,
) -> Result<Matrix, Error> {
    let origin = vec![-shift; basis.columns()];
    let mut weights = inner_products_until(&Centred::new(x, &origin)?, basis, stop)?;
    let gram = row_products(basis, basis)?;
    Error::check_finite(weights.as_slice())?;
    Error::check_finite(gram.as_slice())?;
    for sample in 0..weights.rows() {
        stop.check()?;
        let solution = nnls::solve(&gram, weights.row(sample));
        weights.row_mut(sample).copy_from_slice(&solution);
    }
    Ok(weights)
}
