//! One result's tests, in the sets within which their scores can be compared.

use std::collections::BTreeMap;

use genebag_core::{Labels, Measure};
use genebag_cv::Split;
use genebag_pipeline::Predictions;

use super::measures::truth;
use super::pairs::{WeightedMean, auc_by_pairs};

/// The samples that one model scored or, under leave-one-out, those of one repeat.
#[derive(Default)]
pub(crate) struct TestSet {
    pub(crate) samples: Vec<usize>,
    pub(crate) calls: Vec<usize>,
    /// A row for each sample.
    pub(crate) scores: Vec<f64>,
}

impl TestSet {
    /// `predictions` has one entry for each split.
    pub(super) fn all(splits: &[Split], predictions: &[Predictions], pooled: bool) -> Vec<Self> {
        let mut sets = BTreeMap::<usize, Self>::new();
        for (number, (split, predictions)) in splits.iter().zip(predictions).enumerate() {
            let set = sets.entry(if pooled { split.repeat() } else { number }).or_default();
            set.samples.extend(split.test());
            set.calls.extend(predictions.calls());
            set.scores.extend(predictions.scores().as_slice());
        }
        sets.into_values().collect()
    }

    /// Its parts, by a key of each sample.
    pub(super) fn divided<K: Ord>(&self, key: impl Fn(usize) -> K) -> BTreeMap<K, Self> {
        let problems = self.scores.len() / self.samples.len().max(1);
        let mut parts = BTreeMap::<K, Self>::new();
        for (at, &sample) in self.samples.iter().enumerate() {
            let part = parts.entry(key(sample)).or_default();
            part.samples.push(sample);
            part.calls.push(self.calls[at]);
            part.scores.extend(&self.scores[at * problems..][..problems]);
        }
        parts
    }
}

/// The AUC of all pairs of samples that share a set.
pub(super) fn pooled_auc(labels: &Labels, sets: &[TestSet]) -> Measure {
    let aucs =
        sets.iter().filter_map(|set| auc_by_pairs(&set.scores, &truth(labels, &set.samples)));
    aucs.collect::<WeightedMean>().mean()
}

pub(super) fn samples_of(sets: &[TestSet]) -> Vec<&[usize]> {
    sets.iter().map(|set| &set.samples[..]).collect()
}
