//! Fitted classifiers, as a learner returns them.

use genebag_core::{Matrix, Samples};
use genebag_linalg::{InnerProducts, inner_products};
use genebag_svm::Kernel;
use genebag_tsp::Pair;

use crate::Error;
use crate::score_scale::{ScoreScale, ScoreScales, single_and_mean};

/// The single classifier and a batch of bagged members, for one class against the rest.
pub(crate) trait Members {
    /// The scores of the samples (rows) by every member (columns), the single classifier first.
    fn score(&self, test: TestSamples<'_>) -> Result<Matrix, Error>;

    /// The members in the form in which a model stores them.
    fn stored(&self, train: &dyn Samples) -> Result<Stored, Error>;

    /// Each training sample's coefficient in the single classifier, and its bias, if that is a
    /// weighted sum of inner products with them.
    fn linear_expansion(&self) -> Option<(&[f64], f64)> {
        None
    }

    /// The scales of their scores, given the training samples and perhaps their inner products.
    fn scales(&self, _train: &dyn Samples, _gram: Option<&Matrix>) -> Result<ScoreScales, Error> {
        Ok([ScoreScale::UNIT; 2])
    }

    /// How many of the fits did not converge.
    fn unconverged(&self) -> usize {
        0
    }
}

/// The samples that members score.
#[derive(Clone, Copy)]
pub(crate) struct TestSamples<'a> {
    pub(crate) values: &'a dyn Samples,
    /// Their inner products with the training samples, if the learner needs the Gram matrix.
    pub(crate) products: Option<&'a InnerProducts>,
}

/// A batch of members that needs no training set any more.
#[derive(Clone)]
pub(crate) enum Stored {
    Weights(Coefficients),
    /// A list for each member.
    Pairs(Vec<Vec<Pair>>),
}

impl Stored {
    pub(crate) fn weights(&mut self) -> Option<&mut Coefficients> {
        if let Self::Weights(coefficients) = self { Some(coefficients) } else { None }
    }
}

/// A row of weights and a bias for each member.
#[derive(Clone)]
pub(crate) struct Coefficients {
    /// With one, the weights apply to its values against the training samples, and not to genes.
    pub(crate) kernel: Option<Kernel>,
    pub(crate) weights: Matrix,
    pub(crate) biases: Vec<f64>,
}

/// Members that are linear in the genes.
pub(crate) struct Linear {
    pub(crate) weights: Matrix,
    pub(crate) biases: Vec<f64>,
}

impl Members for Linear {
    fn score(&self, test: TestSamples<'_>) -> Result<Matrix, Error> {
        affine(test.values, &self.weights, &self.biases)
    }

    fn stored(&self, _: &dyn Samples) -> Result<Stored, Error> {
        Ok(Stored::Weights(Coefficients {
            kernel: None,
            weights: self.weights.clone(),
            biases: self.biases.clone(),
        }))
    }

    fn scales(&self, train: &dyn Samples, _: Option<&Matrix>) -> Result<ScoreScales, Error> {
        let (weights, biases) = single_and_mean(&self.weights, &self.biases);
        let scores = affine(train, &weights, &biases)?;
        Ok([0, 1].map(|at| {
            let own: Vec<f64> = scores.iter_rows().map(|row| row[at]).collect();
            ScoreScale::new(&own, weights.row(at).iter().map(|weight| weight * weight).sum())
        }))
    }
}

/// Each sample's product with each row of weights, plus that row's bias.
pub(super) fn affine(
    samples: &dyn Samples,
    weights: &Matrix,
    biases: &[f64],
) -> Result<Matrix, Error> {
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
