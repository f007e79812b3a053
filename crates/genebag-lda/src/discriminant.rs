use genebag_core::{Error as Shape, Samples};
use genebag_linalg::{all_finite, dot};

use crate::Error;

/// A fitted linear discriminant: score = weights · x + bias.
#[derive(Clone, Debug, PartialEq)]
pub struct Discriminant {
    weights: Vec<f64>,
    bias: f64,
}

impl Discriminant {
    pub(crate) fn new(weights: Vec<f64>, bias: f64) -> Result<Self, Error> {
        if all_finite(&weights) && bias.is_finite() {
            Ok(Self { weights, bias })
        } else {
            Err(Error::NotFinite)
        }
    }

    /// One weight for each gene.
    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// The constant term, which includes the log odds of the training priors.
    pub fn bias(&self) -> f64 {
        self.bias
    }

    /// Each sample's log odds of the positive class. A score above 0 is a positive call.
    ///
    /// # Errors
    /// If the number of genes is not that of the training samples, or a value is not finite.
    pub fn scores(&self, x: &dyn Samples) -> Result<Vec<f64>, Error> {
        Shape::check_size("genes", self.weights.len(), x.gene_count())?;
        let mut row = vec![0.0; self.weights.len()];
        (0..x.sample_count())
            .map(|sample| {
                x.read(sample, 0, &mut row);
                let score = dot(&self.weights, &row) + self.bias;
                if score.is_finite() { Ok(score) } else { Err(Error::NotFinite) }
            })
            .collect()
    }
}
