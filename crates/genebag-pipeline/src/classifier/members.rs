use genebag_core::{Matrix, SampleSubset, Samples};
use genebag_linalg::{inner_products, weighted_sums};
use genebag_svm::Kernel;

use crate::Error;
use crate::space::Space;

/// The single classifier (row 0) and the bagged members, in the form in which they were fitted.
pub(crate) enum Members {
    /// Linear in the features.
    Weights { weights: Matrix, biases: Vec<f64> },
    /// Linear in the kernel values against the training samples (equation 1).
    Expansion { kernel: Kernel, coefficients: Matrix, biases: Vec<f64>, unconverged: usize },
}

impl Members {
    /// The scores of the space's test samples (rows) by every member (columns), in one product.
    pub(crate) fn score_test(&self, space: &mut Space<'_>) -> Result<Matrix, Error> {
        match self {
            Self::Weights { weights, biases } => affine(&space.test(), weights, biases),
            Self::Expansion { kernel, coefficients, biases, .. } => {
                let products = space.products()?;
                let score = |values: &Matrix| affine(values, coefficients, biases);
                match kernel {
                    Kernel::Linear => score(products.test()),
                    _ => score(&kernel.from_products(
                        products.test(),
                        products.test_norms(),
                        &diagonal(products.train()),
                    )?),
                }
            }
        }
    }

    pub(crate) fn unconverged(&self) -> usize {
        match self {
            Self::Weights { .. } => 0,
            Self::Expansion { unconverged, .. } => *unconverged,
        }
    }

    /// The same members in a form that needs no training set.
    pub(crate) fn to_scorer(&self, train: &dyn Samples) -> Result<Scorer, Error> {
        let (kernel, coefficients, biases) = match self {
            Self::Weights { weights, biases } => {
                return Ok(Scorer {
                    support: None,
                    weights: weights.clone(),
                    biases: biases.clone(),
                });
            }
            Self::Expansion { kernel, coefficients, biases, .. } => (*kernel, coefficients, biases),
        };
        let (support, weights) = if kernel == Kernel::Linear {
            (None, weighted_sums(coefficients, train)?)
        } else {
            let is_used = |&sample: &usize| coefficients.iter_rows().any(|row| row[sample] != 0.0);
            let used: Vec<usize> = (0..train.sample_count()).filter(is_used).collect();
            let vectors = SampleSubset::new(train, &used)?.to_matrix();
            (Some((kernel, vectors)), coefficients.pick_genes(&used)?.to_matrix())
        };
        Ok(Scorer { support, weights, biases: biases.clone() })
    }
}

/// Members that stand alone: a row of weights and a bias for each.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scorer {
    /// If present, the weights apply to the kernel values against these support vectors.
    pub(crate) support: Option<(Kernel, Matrix)>,
    pub(crate) weights: Matrix,
    pub(crate) biases: Vec<f64>,
}

impl Scorer {
    pub(crate) fn score(&self, samples: &dyn Samples) -> Result<Matrix, Error> {
        match &self.support {
            Some((kernel, vectors)) => {
                affine(&kernel.matrix(samples, vectors)?, &self.weights, &self.biases)
            }
            None => affine(samples, &self.weights, &self.biases),
        }
    }
}

fn affine(samples: &dyn Samples, weights: &Matrix, biases: &[f64]) -> Result<Matrix, Error> {
    let mut scores = inner_products(samples, weights)?;
    let mut finite = true;
    for sample in 0..scores.rows() {
        for (score, bias) in scores.row_mut(sample).iter_mut().zip(biases) {
            // Adding 0 turns −0 into 0.
            *score = *score + bias + 0.0;
            finite &= score.abs() < 1e300;
        }
    }
    if finite { Ok(scores) } else { Err(genebag_prep::Error::TooLarge.into()) }
}

pub(super) fn diagonal(gram: &Matrix) -> Vec<f64> {
    (0..gram.rows()).map(|sample| gram[(sample, sample)]).collect()
}
