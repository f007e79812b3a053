//! An AUC from several sets of samples, such as sites, whose scores compare only within a set.

use genebag_core::{Measure, Undefined};
use genebag_metrics::Separation;

use super::measures::each_problem;

const ONE_CLASS: Undefined = Undefined::because("no test set holds samples of two classes");

/// A value, and how much it counts in a mean.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weighted {
    pub(super) value: f64,
    pub(super) weight: f64,
}

/// One set's AUC over the classes that it has, weighted by its pairs of samples of two classes.
/// `None` if it has no such pair. `scores` has a row for each sample.
pub(super) fn auc_by_pairs(scores: &[f64], truth: &[usize]) -> Option<Weighted> {
    let (mut sum, mut problems, mut pairs) = (0.0, 0.0, 0.0);
    each_problem(scores, truth, |scores, positive| {
        if let Ok(auc) = Separation::of(scores, positive).auc {
            let positives = positive.iter().filter(|&&is| is).count();
            sum += auc;
            problems += 1.0;
            pairs += positives as f64 * (positive.len() - positives) as f64;
        }
    });
    // Beyond two classes, a pair is in the problems of both of its classes.
    let weight = if scores.len() == truth.len() { pairs } else { pairs / 2.0 };
    (pairs > 0.0).then(|| Weighted { value: sum / problems, weight })
}

/// The mean of several sets' AUCs.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WeightedMean {
    sum: f64,
    weight: f64,
}

impl WeightedMean {
    pub(super) fn add(&mut self, Weighted { value, weight }: Weighted) {
        self.sum += value * weight;
        self.weight += weight;
    }

    pub(super) fn mean(&self) -> Measure {
        if self.weight == 0.0 {
            return Err(ONE_CLASS);
        }
        Ok(self.sum / self.weight)
    }
}

impl FromIterator<Weighted> for WeightedMean {
    fn from_iter<I: IntoIterator<Item = Weighted>>(values: I) -> Self {
        let mut mean = Self::default();
        values.into_iter().for_each(|value| mean.add(value));
        mean
    }
}
