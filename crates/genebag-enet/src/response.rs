//! The samples' classes and weights, checked.

use std::ops::Range;

use genebag_core::{Error as Shape, Labels};

use crate::Error;

/// What a model is fitted to.
pub(crate) struct Response {
    pub(crate) classes: Vec<usize>,
    /// Each sample's weight. They sum to 1.
    pub(crate) weights: Vec<f64>,
    /// Each class's sum of weights, which is above 0.
    pub(crate) shares: Vec<f64>,
}

impl Response {
    pub(crate) fn new(labels: &Labels, weights: Option<&[f64]>) -> Result<Self, Error> {
        let mut weights = weights.map_or_else(|| vec![1.0; labels.len()], <[f64]>::to_vec);
        Shape::check_size("weights", labels.len(), weights.len())?;
        if let Some(&bad) = weights.iter().find(|weight| !(0.0..f64::INFINITY).contains(*weight)) {
            return Err(Error::Weight(bad));
        }
        if !(2..=labels.len()).contains(&labels.class_count()) {
            return Err(Error::EmptyClass);
        }
        // Dividing by the largest first keeps the sum finite.
        let largest = weights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let total: f64 = weights.iter().map(|weight| weight / largest).sum();
        let mut shares = vec![0.0; labels.class_count()];
        for (weight, &class) in weights.iter_mut().zip(labels.classes()) {
            *weight = *weight / largest / total;
            shares[class] += *weight;
        }
        if !shares.iter().all(|&share| share > 0.0) {
            return Err(Error::EmptyClass);
        }
        Ok(Self { classes: labels.classes().to_vec(), weights, shares })
    }

    /// Drops the samples of weight 0, and lists the others.
    pub(crate) fn without_weightless(self) -> (Self, Vec<usize>) {
        let kept: Vec<usize> =
            (0..self.weights.len()).filter(|&sample| self.weights[sample] > 0.0).collect();
        let classes = kept.iter().map(|&sample| self.classes[sample]).collect();
        let weights = kept.iter().map(|&sample| self.weights[sample]).collect();
        (Self { classes, weights, shares: self.shares }, kept)
    }

    /// The classes that have a score: class 1 of two, and otherwise all.
    pub(crate) fn scored_classes(&self) -> Range<usize> {
        usize::from(self.shares.len() == 2)..self.shares.len()
    }

    /// The smallest gradient of a standardised gene that single precision tells from 0.
    pub(crate) fn resolution(&self) -> f64 {
        5e-8 + 1e-6 * genebag_linalg::dot(&self.weights, &self.weights).sqrt()
    }

    /// Turns a sample's scores into weight × (outcome − probability).
    pub(crate) fn scores_to_residuals(&self, sample: usize, scores: &mut [f64]) {
        let (own, weight) = (self.classes[sample], self.weights[sample]);
        if let [score] = scores {
            let side = if own == 1 { 1.0 } else { -1.0 };
            *score = side * weight / (1.0 + (side * *score).exp());
            return;
        }
        let top = scores.iter().copied().fold(f64::MIN, f64::max);
        let total: f64 = scores.iter().map(|score| (score - top).exp()).sum();
        for (class, score) in scores.iter_mut().enumerate() {
            *score = weight * (f64::from(class == own) - (*score - top).exp() / total);
        }
    }

    /// One score's residuals under the best model without genes.
    pub(crate) fn prior_residuals(&self, score: usize) -> Vec<f32> {
        let priors = self.prior_scores();
        let mut residuals = priors.clone();
        let residual = |sample| {
            residuals.copy_from_slice(&priors);
            self.scores_to_residuals(sample, &mut residuals);
            residuals[score] as f32
        };
        (0..self.weights.len()).map(residual).collect()
    }

    /// The intercepts of the best model without genes.
    pub(crate) fn prior_scores(&self) -> Vec<f64> {
        match self.shares[..] {
            [negative, positive] => vec![positive.ln() - negative.ln()],
            _ => self.shares.iter().map(|share| share.ln()).collect(),
        }
    }
}
