use genebag_core::{GeneSubset, Matrix, Samples};

use crate::Error;
use crate::moments::Moments;
use crate::scales::Scales;

/// Shrunken centroids at one threshold, as linear scores: weights · x + intercept.
///
/// Two classes have one score, the log odds of class 1. More classes have one each, which is the log
/// of its probability plus a term that is the same for all classes.
#[derive(Clone, Debug, PartialEq)]
pub struct Classifier {
    genes: Vec<usize>,
    centroids: Matrix,
    weights: Matrix,
    intercepts: Vec<f64>,
}

impl Classifier {
    /// `places` says where `moments` holds each of `genes`.
    pub(crate) fn new(
        genes: &[usize],
        moments: &Moments,
        places: impl Iterator<Item = usize>,
        scales: &Scales,
        threshold: f64,
    ) -> Result<Self, Error> {
        if threshold.is_nan() || threshold < 0.0 {
            return Err(Error::Threshold);
        }
        let mut centroids = Matrix::zeros(scales.priors.len(), genes.len());
        let mut weights = centroids.clone();
        let mut intercepts: Vec<f64> = scales.priors.iter().map(|prior| prior.ln()).collect();
        for (column, place) in places.enumerate() {
            let (mean, spread) = (moments.means[place], moments.deviations[place] + scales.s0);
            for (class, score) in scales.scores(moments, place).enumerate() {
                let shrunken = (score.abs() - threshold).max(0.0).copysign(score);
                let offset = shrunken * scales.class_factors[class];
                // With z = (x − mean)/spread, −(z − offset)²/2 is offset·z − offset²/2 and a term
                // that all classes share. Adding 0 turns −0 into 0.
                let weight = offset / spread + 0.0;
                centroids[(class, column)] = mean + offset * spread;
                weights[(class, column)] = weight;
                intercepts[class] -= weight * mean + offset * offset / 2.0;
            }
        }
        if let [negative, positive] = intercepts[..] {
            weights = Matrix::from_fn(1, genes.len(), |_, at| weights[(1, at)] - weights[(0, at)]);
            intercepts = vec![positive - negative];
        }
        if !weights.as_slice().iter().chain(&intercepts).all(|value| value.is_finite()) {
            return Err(Error::NotFinite);
        }
        Ok(Self { genes: genes.to_vec(), centroids, weights, intercepts })
    }

    /// The genes in use, as columns of the training values. With none, the priors decide alone.
    pub fn genes(&self) -> &[usize] {
        &self.genes
    }

    /// A row for each class, with its shrunken mean of each of [`Classifier::genes`].
    pub fn centroids(&self) -> &Matrix {
        &self.centroids
    }

    /// A row for each score, with a weight for each of [`Classifier::genes`].
    pub fn weights(&self) -> &Matrix {
        &self.weights
    }

    /// Each score's constant term, which includes the priors.
    pub fn intercepts(&self) -> &[f64] {
        &self.intercepts
    }

    /// A row of scores for each sample. `x` has the columns of the training values.
    ///
    /// # Errors
    /// If `x` lacks the column of a gene in use, or one of its values there is not finite.
    pub fn scores(&self, x: &dyn Samples) -> Result<Matrix, Error> {
        let in_use = GeneSubset::new(x, &self.genes)?;
        let mut scores = Matrix::zeros(x.sample_count(), self.intercepts.len());
        let mut values = vec![0.0; self.genes.len()];
        for sample in 0..x.sample_count() {
            in_use.read(sample, 0, &mut values);
            for (at, weights) in self.weights.iter_rows().enumerate() {
                let sum: f64 = weights.iter().zip(&values).map(|(weight, x)| weight * x).sum();
                scores[(sample, at)] = sum + self.intercepts[at];
            }
        }
        if scores.as_slice().iter().all(|score| score.is_finite()) {
            Ok(scores)
        } else {
            Err(Error::NotFinite)
        }
    }
}
