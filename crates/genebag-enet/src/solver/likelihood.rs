//! The samples' side of a fit: their scores, probabilities and residuals.

use crate::response::Response;
use crate::vector::{LANES, Lanes, exp_of_negative};

/// Each vector has a block of `width` values for each class. With two, class 0's scores stay 0.
pub(crate) struct Likelihood<'a> {
    response: &'a Response,
    width: usize,
    scores: Vec<f64>,
    probabilities: Vec<f64>,
    /// Weight × (outcome − probability), for each score.
    pub(crate) residuals: Vec<Vec<Lanes>>,
    /// Σ weight × p(1 − p), for each score.
    pub(crate) variances: Vec<f64>,
}

impl<'a> Likelihood<'a> {
    pub(crate) fn new(response: &'a Response) -> Self {
        let (width, count) = (response.weights.len(), response.score_count());
        let zeros = vec![0.0; width * response.shares.len()];
        let residuals = vec![vec![Lanes::ZERO; width.div_ceil(LANES)]; count];
        let variances = vec![0.0; count];
        Self { response, width, scores: zeros.clone(), probabilities: zeros, residuals, variances }
    }

    fn first_class(&self) -> usize {
        self.response.shares.len() - self.residuals.len()
    }

    pub(crate) fn shift(&mut self, change: &[Vec<Lanes>]) {
        let (first, count) = (self.first_class(), self.response.shares.len());
        for sample in 0..self.width {
            let scores = &mut self.scores[sample * count..][..count];
            let p = &mut self.probabilities[sample * count..][..count];
            for (score, change) in scores[first..].iter_mut().zip(change) {
                *score += f64::from(change[sample / LANES].0[sample % LANES]);
            }
            let top = scores.iter().copied().fold(f64::MIN, f64::max);
            for class in 0..count {
                p[class] = exp_of_negative(scores[class] - top);
            }
            let total: f64 = p.iter().sum();
            p.iter_mut().for_each(|p| *p /= total);
        }
        for (score, residuals) in self.residuals.iter_mut().enumerate() {
            self.variances[score] = 0.0;
            for sample in 0..self.width {
                let p = self.probabilities[sample * count + first + score];
                let outcome = f64::from(self.response.classes[sample] == first + score);
                let weight = self.response.weights[sample];
                residuals[sample / LANES].0[sample % LANES] = (weight * (outcome - p)) as f32;
                self.variances[score] += weight * p * (1.0 - p);
            }
        }
    }

    /// The loss's second derivative along `change`, and the most that a log odds changes.
    pub(crate) fn curvature(&self, change: &[Vec<Lanes>]) -> (f64, f64) {
        let (first, count) = (self.first_class(), self.response.shares.len());
        let (mut sum, mut reach) = (0.0, 0.0_f64);
        for sample in 0..self.width {
            let (mut mean, mut squares) = (0.0, 0.0);
            for (score, change) in change.iter().enumerate() {
                let change = f64::from(change[sample / LANES].0[sample % LANES]);
                let p = self.probabilities[sample * count + first + score];
                mean += p * change;
                squares += p * change * change;
                reach = reach.max(change.abs());
            }
            sum += self.response.weights[sample] * (squares - mean * mean);
        }
        (sum.max(0.0), reach * (2 - first) as f64)
    }
}
