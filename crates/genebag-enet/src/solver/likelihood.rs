//! The samples' side of a fit: their scores, probabilities and residuals.

use pulp::Simd;

use crate::response::Response;
use crate::vector::{Lanes, Vector, padded, values_mut};

/// One score of every sample, and what follows from it.
#[derive(Clone)]
pub(super) struct Score {
    pub(super) values: Vec<Lanes>,
    /// A change of the values that is being considered.
    pub(super) change: Vec<Lanes>,
    /// Weight × (outcome − probability).
    pub(super) residuals: Vec<Lanes>,
    /// Σ weight × p(1 − p): about the loss's second derivative along a standardised gene.
    pub(super) variance: f32,
    /// 1 for the samples of the score's class, and otherwise 0.
    outcomes: Vec<Lanes>,
    /// With two classes, that of the less likely one.
    probabilities: Vec<Lanes>,
}

/// What a change of the scores does to the loss.
pub(super) struct Bend {
    /// The loss's second derivative along the change.
    pub(super) curvature: f32,
    /// A bound on the change of any log odds.
    pub(super) reach: f32,
}

pub(super) struct Likelihood {
    weights: Vec<Lanes>,
    pub(super) scores: Vec<Score>,
}

impl Likelihood {
    pub(super) fn new(response: &Response) -> Self {
        let zeros = padded(response.weights.len());
        let mut weights = zeros.clone();
        for (single, &weight) in values_mut(&mut weights).iter_mut().zip(&response.weights) {
            *single = weight as f32;
        }
        let mut scores = Vec::new();
        for class in response.scored_classes() {
            let mut outcomes = zeros.clone();
            for (outcome, &own) in values_mut(&mut outcomes).iter_mut().zip(&response.classes) {
                *outcome = f32::from(own == class);
            }
            let [values, change, residuals, probabilities] = std::array::from_fn(|_| zeros.clone());
            scores.push(Score {
                values,
                change,
                residuals,
                variance: 0.0,
                outcomes,
                probabilities,
            });
        }
        Self { weights, scores }
    }

    /// Adds `length` times the change to the scores, and updates the rest.
    #[inline(always)]
    pub(super) fn shift<S: Simd>(&mut self, simd: S, length: f32) {
        let length = Vector::splat(simd, length);
        for score in &mut self.scores {
            for (value, &change) in score.values.iter_mut().zip(&score.change) {
                *value = Vector::new(simd, change).mul_add(length, Vector::new(simd, *value)).lanes;
            }
        }
        if self.scores.len() == 1 { self.logistic(simd) } else { self.softmax(simd) }
    }

    /// It treats both classes alike, so that exchanging them exactly negates the model.
    #[inline(always)]
    fn logistic<S: Simd>(&mut self, simd: S) {
        let score = &mut self.scores[0];
        let [zero, half, one] =
            [Vector::splat(simd, 0.0), Vector::splat(simd, 0.5), Vector::splat(simd, 1.0)];
        let mut variance = zero;
        for (index, &weight) in self.weights.iter().enumerate() {
            let (weight, value) =
                (Vector::new(simd, weight), Vector::new(simd, score.values[index]));
            let odds = (zero - value.abs()).exp_of_negative();
            let likely = one / (one + odds);
            let unlikely = odds * likely;
            let side = (Vector::new(simd, score.outcomes[index]) - half).sign();
            let miss = (value ^ side).above(zero).choose(unlikely, likely);
            score.residuals[index] = ((weight * miss) ^ side).lanes;
            score.probabilities[index] = unlikely.lanes;
            variance = (weight * likely).mul_add(unlikely, variance);
        }
        score.variance = variance.sum();
    }

    #[inline(always)]
    fn softmax<S: Simd>(&mut self, simd: S) {
        let [zero, one] = [Vector::splat(simd, 0.0), Vector::splat(simd, 1.0)];
        for index in 0..self.weights.len() {
            let (mut top, mut total) = (Vector::splat(simd, f32::MIN), zero);
            for score in &self.scores {
                top = top.max(Vector::new(simd, score.values[index]));
            }
            for score in &mut self.scores {
                let odds = (Vector::new(simd, score.values[index]) - top).exp_of_negative();
                score.probabilities[index] = odds.lanes;
                total = total + odds;
            }
            let share = one / total;
            for score in &mut self.scores {
                let probability = Vector::new(simd, score.probabilities[index]) * share;
                score.probabilities[index] = probability.lanes;
            }
        }
        for score in &mut self.scores {
            let mut variance = zero;
            for (index, &weight) in self.weights.iter().enumerate() {
                let weight = Vector::new(simd, weight);
                let probability = Vector::new(simd, score.probabilities[index]);
                let miss = Vector::new(simd, score.outcomes[index]) - probability;
                score.residuals[index] = (weight * miss).lanes;
                variance = (weight * probability).mul_add(one - probability, variance);
            }
            score.variance = variance.sum();
        }
    }

    #[inline(always)]
    pub(super) fn bend<S: Simd>(&self, simd: S) -> Bend {
        let zero = Vector::splat(simd, 0.0);
        let (mut curvature, mut reach) = (zero, zero);
        for (index, &weight) in self.weights.iter().enumerate() {
            // The variance of a sample's changes, under its probabilities.
            let (mut mean, mut squares, mut largest) = (zero, zero, zero);
            for score in &self.scores {
                let change = Vector::new(simd, score.change[index]);
                let expected = Vector::new(simd, score.probabilities[index]) * change;
                mean = mean + expected;
                squares = expected.mul_add(change, squares);
                largest = largest.max(change.abs());
            }
            let weight = Vector::new(simd, weight);
            curvature = weight.mul_add((squares - mean * mean).max(zero), curvature);
            reach = reach.max(largest & weight.above(zero));
        }
        // Beyond two classes, a log odds is the difference of two scores.
        let scores_in_odds = self.scores.len().min(2) as f32;
        Bend { curvature: curvature.sum(), reach: scores_in_odds * reach.largest() }
    }
}
