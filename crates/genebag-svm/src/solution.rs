use genebag_core::{Error as Shape, Matrix};

use crate::Error;

/// One fitted SVM, in terms of its training samples.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub(crate) coefficients: Vec<f64>,
    pub(crate) bias: f64,
    pub(crate) converged: bool,
}

impl Solution {
    /// α·y for each training sample, with y = ±1.
    pub fn coefficients(&self) -> &[f64] {
        &self.coefficients
    }

    /// The constant term of the decision value.
    pub fn bias(&self) -> f64 {
        self.bias
    }

    /// Whether the KKT conditions hold. If not, this is the last point that the solver reached.
    pub fn converged(&self) -> bool {
        self.converged
    }

    /// The decision value of a sample, from its kernel values with the training samples.
    ///
    /// # Errors
    /// If there is not one value for each training sample.
    pub fn decision(&self, kernel_row: &[f64]) -> Result<f64, Error> {
        Shape::check_size("kernel values", self.coefficients.len(), kernel_row.len())?;
        Ok(self.coefficients.iter().zip(kernel_row).map(|(c, k)| c * k).sum::<f64>() + self.bias)
    }
}

/// The fitted members of an ensemble on one Gram matrix.
#[derive(Clone, Debug, PartialEq)]
pub struct Solutions {
    pub(crate) coefficients: Matrix,
    pub(crate) biases: Vec<f64>,
    pub(crate) unconverged: usize,
}

impl Solutions {
    /// α·y, with a row for each member and a column for each training sample.
    pub fn coefficients(&self) -> &Matrix {
        &self.coefficients
    }

    /// The constant term of each member's decision value.
    pub fn biases(&self) -> &[f64] {
        &self.biases
    }

    /// The number of members for which the KKT conditions do not hold.
    pub fn unconverged(&self) -> usize {
        self.unconverged
    }
}
