//! What is kept of one result, to compare it with others split by split or sample by sample.

use std::sync::OnceLock;

use genebag_core::{Labels, Measure, Seed, Undefined};
use genebag_cv::Split;
use genebag_metrics::{Confusion, Difference, Metric, outcome_weights};
use genebag_pipeline::Predictions;

use super::measures::{ScoreMeasures, SplitMeasures, truth};
use super::pairs::{Weighted, WeightedMean, auc_by_pairs};
use crate::plan::Profile;

/// In the order of comparisons.tsv.
pub(super) const METRICS: [Metric; 6] = [
    Metric::SUCCESS,
    Metric::EXTREMAL_MARGIN,
    Metric::MEDIAN_MARGIN,
    Metric::BALANCED_ACCURACY,
    Metric::AUC,
    Metric::BRIER,
];

type Measures = [Measure; METRICS.len()];

/// What the comparisons need to know of the splits.
pub(super) struct Design<'a> {
    profile: &'a Profile,
    /// Whether the splits are too small to judge alone, so that their scores are pooled.
    pub(super) is_pooled: bool,
    /// For each split, how many tests of each class its whole repeat has.
    repeat_sizes: Vec<Vec<usize>>,
    /// The leading splits whose samples are kept: the first repeat or, if pooled, all.
    kept: &'a [Split],
    pub(super) kept_labels: Option<Labels>,
    /// For each kept sample, the set within which its score may be compared.
    kept_sets: Vec<usize>,
    /// What a sample of each class counts in the Brier score.
    class_weights: Vec<f64>,
}

impl<'a> Design<'a> {
    pub(super) fn new(profile: &'a Profile, is_pooled: bool) -> Self {
        let mut repeats = profile.splits.chunk_by(|one, next| one.repeat() == next.repeat());
        let mut repeat_sizes = Vec::new();
        for repeat in repeats.clone() {
            let mut sizes = vec![0; profile.labels.class_count()];
            for &sample in repeat.iter().flat_map(Split::test) {
                sizes[profile.labels.classes()[sample]] += 1;
            }
            repeat_sizes.extend(vec![sizes; repeat.len()]);
        }
        let kept = if is_pooled { &profile.splits[..] } else { repeats.next().unwrap_or_default() };
        let (mut samples, mut kept_sets) = (Vec::new(), Vec::new());
        for (number, split) in kept.iter().enumerate() {
            samples.extend_from_slice(split.test());
            kept_sets.resize(samples.len(), if is_pooled { 0 } else { number });
        }
        let kept_labels = profile.labels.pick(&samples).ok();
        let class_weights = class_weights(profile);
        Self { profile, is_pooled, repeat_sizes, kept, kept_labels, kept_sets, class_weights }
    }

    fn weighs_sites(&self) -> bool {
        self.profile.validation.sites().is_some() && !self.is_pooled
    }
}

#[derive(Clone, Default)]
pub(super) struct Compared {
    /// For each split, the [`METRICS`], weighted as their means in the summary are.
    by_split: Vec<[Option<Weighted>; METRICS.len()]>,
    calls: Vec<usize>,
    scores: Vec<f64>,
    squared_errors: Vec<Option<f64>>,
    resampled: OnceLock<Result<Vec<Measures>, Undefined>>,
    is_calibrated: bool,
}

impl Compared {
    /// Adds the next split.
    pub(super) fn add(
        &mut self,
        design: &Design<'_>,
        result: &Predictions,
        measures: &SplitMeasures,
    ) {
        let number = self.by_split.len();
        let truth = truth(&design.profile.labels, design.profile.splits[number].test());
        let errors = squared_errors(result, &truth, &design.class_weights);
        self.is_calibrated |= result.probabilities().is_some();
        self.by_split.push(METRICS.map(|metric| {
            if metric == Metric::BALANCED_ACCURACY {
                balanced_share(&measures.confusion, &design.repeat_sizes[number])
            } else if metric == Metric::BRIER {
                let (sum, weight) =
                    (errors.iter().copied().sum::<Option<f64>>()?, truth.len() as f64);
                Some(Weighted { value: sum / weight, weight })
            } else if metric == Metric::AUC && design.weighs_sites() {
                auc_by_pairs(result.scores().as_slice(), &truth)
            } else {
                Some(Weighted { value: measures.get(&metric)?, weight: 1.0 })
            }
        }));
        if number < design.kept.len() {
            self.calls.extend(result.calls());
            self.scores.extend(result.scores().as_slice());
            self.squared_errors.extend(errors);
        }
    }

    pub(super) fn is_calibrated(&self) -> bool {
        self.is_calibrated
    }

    /// This result minus the other, with the weight of each split where both have the metric.
    pub(super) fn differences(&self, other: &Self, metric: usize) -> Vec<(f64, f64)> {
        let splits = self.by_split.iter().zip(&other.by_split);
        let both = splits.filter_map(|(own, other)| own[metric].zip(other[metric]));
        both.map(|(own, other)| (own.value - other.value, own.weight)).collect()
    }

    /// The number of kept samples that this result gets right and the other does not.
    pub(super) fn right_alone(&self, other: &Self, labels: &Labels) -> usize {
        let classes = labels.classes().iter().enumerate();
        classes.filter(|&(at, &class)| self.calls[at] == class && other.calls[at] != class).count()
    }

    /// The [`METRICS`] on the kept samples, and then on their resamples.
    pub(super) fn resampled(
        &self,
        design: &Design<'_>,
        labels: &Labels,
        seed: Seed,
    ) -> Result<&[Measures], Undefined> {
        let resample =
            || Difference::resample(labels, seed, |drawn| self.measure(design, labels, drawn));
        self.resampled.get_or_init(resample).as_deref().map_err(|&why| why)
    }

    fn measure(&self, design: &Design<'_>, labels: &Labels, drawn: &[usize]) -> Measures {
        let problems = self.scores.len() / labels.len();
        let mut confusion = Confusion::new(labels.class_count());
        let set_count = design.kept_sets.last().map_or(0, |last| last + 1);
        let mut sets: Vec<(Vec<f64>, Vec<usize>)> = vec![Default::default(); set_count];
        for &sample in drawn {
            confusion.add(labels.classes()[sample], self.calls[sample]);
            let (scores, truth) = &mut sets[design.kept_sets[sample]];
            scores.extend(&self.scores[sample * problems..][..problems]);
            truth.push(labels.classes()[sample]);
        }
        sets.retain(|(_, truth)| !truth.is_empty());
        let of_scores: Vec<ScoreMeasures> =
            sets.iter().map(|(scores, truth)| ScoreMeasures::new(scores, truth)).collect();
        METRICS.map(|metric| {
            if metric == Metric::SUCCESS {
                confusion.success()
            } else if metric == Metric::BALANCED_ACCURACY {
                confusion.balanced_accuracy()
            } else if metric == Metric::BRIER {
                let sum: Option<f64> = drawn.iter().map(|&at| self.squared_errors[at]).sum();
                Ok(sum.ok_or(Undefined::because("a sample has no probability"))?
                    / drawn.len() as f64)
            } else if metric == Metric::AUC && design.weighs_sites() {
                let aucs = sets.iter().filter_map(|(scores, truth)| auc_by_pairs(scores, truth));
                aucs.collect::<WeightedMean>().mean()
            } else {
                mean_of_defined(of_scores.iter().filter_map(|set| set.get(&metric)).collect())
            }
        })
    }
}

/// A split's part in the balanced accuracy of its repeat, which it has even if it lacks a class.
fn balanced_share(confusion: &Confusion, repeat_sizes: &[usize]) -> Option<Weighted> {
    let (mut right, mut weight) = (0.0, 0.0);
    for (class, &size) in repeat_sizes.iter().enumerate() {
        if size == 0 {
            return None;
        }
        let tested: usize = (0..repeat_sizes.len()).map(|call| confusion.count(class, call)).sum();
        right += confusion.count(class, class) as f64 / size as f64;
        weight += tested as f64 / size as f64;
    }
    Some(Weighted { value: right / weight, weight })
}

/// Under `--prevalence`, the tested samples stand for a population with that share, as in the summary.
fn class_weights(profile: &Profile) -> Vec<f64> {
    if profile.decision.prevalence.is_none() {
        return vec![1.0; profile.labels.class_count()];
    }
    let tested = profile.splits.iter().flat_map(Split::test);
    let positive = tested.clone().filter(|&&sample| profile.labels.classes()[sample] == 1);
    outcome_weights(positive.count(), tested.count(), profile.decision.prevalence).into()
}

/// The terms of the Brier score: of the positive class or, beyond two classes, of the call.
fn squared_errors(result: &Predictions, truth: &[usize], weights: &[f64]) -> Vec<Option<f64>> {
    let error = |(at, &class): (usize, &usize)| {
        let event = if result.scores().columns() == 1 { 1 } else { result.calls()[at] };
        Some(weights[class] * (result.probabilities()?[at] - f64::from(class == event)).powi(2))
    };
    truth.iter().enumerate().map(error).collect()
}

fn mean_of_defined(measures: Vec<Measure>) -> Measure {
    let defined: Vec<f64> = measures.iter().flatten().copied().collect();
    match measures.first() {
        Some(&undefined) if defined.is_empty() => undefined,
        _ => Ok(defined.iter().sum::<f64>() / defined.len() as f64),
    }
}
