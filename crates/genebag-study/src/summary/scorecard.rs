//! Running totals of every result of a profile, fed one split at a time.

use genebag_core::{Labels, Measure, Undefined};
use genebag_cv::Split;
use genebag_metrics::{Confusion, Mean, Separation};
use genebag_pipeline::{Method, MethodOutcome, Predictions};

use crate::Key;
use crate::store::PermutationRecord;

pub(crate) const SCORE_METRICS: [&str; 3] = ["auc", "extremal_margin", "median_margin"];
/// The metrics that get a permutation p-value, in the order of a [`PermutationRecord`].
pub(crate) const TESTED_METRICS: [&str; 4] = ["success", "balanced_accuracy", "mcc", "auc"];

/// Every result of the methods, in the order of [`each_result`].
pub(crate) fn keys(methods: &[Method]) -> Vec<Key> {
    let mut keys = Vec::new();
    for method in methods {
        for &genes in method.genes() {
            keys.extend(method.rules().iter().map(|&rule| Key {
                method: method.name().into(),
                genes,
                rule,
            }));
        }
    }
    keys
}

pub(crate) fn each_result(outcomes: &[MethodOutcome]) -> impl Iterator<Item = &Predictions> {
    outcomes.iter().flat_map(|method| &method.gene_sets).flat_map(|set| &set.rules)
}

/// Calls `visit` with the scores and the truth of each two-class problem. `scores` has a row for each sample.
pub(crate) fn each_problem(
    scores: &[f64],
    truth: &[usize],
    mut visit: impl FnMut(&[f64], &[bool]),
) {
    let problems = scores.len() / truth.len().max(1);
    for problem in 0..problems {
        let positive: Vec<bool> =
            truth.iter().map(|&class| class == if problems == 1 { 1 } else { problem }).collect();
        match problems {
            1 => visit(scores, &positive),
            _ => visit(
                &scores[problem..].iter().step_by(problems).copied().collect::<Vec<_>>(),
                &positive,
            ),
        }
    }
}

/// The [`SCORE_METRICS`], averaged over the two-class problems.
pub(crate) fn score_measures(scores: &[f64], truth: &[usize]) -> [Measure; 3] {
    let (mut sums, mut problems) = ([Ok(0.0); 3], 0.0);
    each_problem(scores, truth, |scores, positive| {
        let Separation { auc, extremal_margin, median_margin, .. } =
            Separation::of(scores, positive);
        for (sum, measure) in sums.iter_mut().zip([auc, extremal_margin, median_margin]) {
            *sum = sum.and_then(|sum| Ok(sum + measure?));
        }
        problems += 1.0;
    });
    sums.map(|sum| Ok(sum? / problems))
}

pub(crate) fn truth(labels: &Labels, samples: &[usize]) -> Vec<usize> {
    samples.iter().map(|&sample| labels.classes()[sample]).collect()
}

/// One result's measures on one split.
pub(crate) struct SplitMeasures {
    pub(crate) confusion: Confusion,
    pub(crate) scores: [Measure; 3],
}

impl SplitMeasures {
    pub(crate) fn all(outcomes: &[MethodOutcome], labels: &Labels, split: &Split) -> Vec<Self> {
        let truth = truth(labels, split.test());
        let measure = |result: &Predictions| {
            let mut confusion = Confusion::new(labels.class_count());
            truth.iter().zip(result.calls()).for_each(|(&truth, &call)| confusion.add(truth, call));
            Self { confusion, scores: score_measures(result.scores().as_slice(), &truth) }
        };
        each_result(outcomes).map(measure).collect()
    }
}

/// A mean that remembers the values that were undefined.
#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub(crate) values: Mean,
    pub(crate) undefined: Option<(usize, Undefined)>,
}

impl Tally {
    pub(crate) fn add(&mut self, measure: Measure) {
        match measure {
            Ok(value) => self.values.add(value),
            Err(reason) => self.undefined.get_or_insert((0, reason)).0 += 1,
        }
    }

    pub(crate) fn mean(&self) -> Measure {
        self.values.mean().map_err(|empty| self.undefined.map_or(empty, |(_, reason)| reason))
    }
}

/// One result's totals. Counts pool the folds of a repeat; scores are judged split by split.
#[derive(Clone)]
pub(crate) struct Totals {
    pub(crate) success: Tally,
    pub(crate) balanced_accuracy: Tally,
    pub(crate) mcc: Tally,
    pub(crate) majority_success: Tally,
    pub(crate) recalls: Vec<Tally>,
    pub(crate) scores: [Tally; 3],
    pub(crate) confusion: Confusion,
    repeat: Confusion,
    /// The scores of the repeat so far, where splits are too small to judge alone.
    pooled: Vec<f64>,
}

pub(crate) struct Scorecard<'a> {
    pub(crate) totals: Vec<Totals>,
    /// Whether every split tests one unit only, so that scores must be pooled.
    pub(crate) leaves_one_out: bool,
    labels: &'a Labels,
    /// The splits still to come.
    splits: &'a [Split],
    pooled_truth: Vec<usize>,
}

impl<'a> Scorecard<'a> {
    pub(crate) fn new(methods: &[Method], labels: &'a Labels, splits: &'a [Split]) -> Self {
        let empty = Totals {
            success: Tally::default(),
            balanced_accuracy: Tally::default(),
            mcc: Tally::default(),
            majority_success: Tally::default(),
            recalls: vec![Tally::default(); labels.class_count()],
            scores: Default::default(),
            confusion: Confusion::new(labels.class_count()),
            repeat: Confusion::new(labels.class_count()),
            pooled: Vec::new(),
        };
        let one_unit = |split: &Split| {
            split.test().windows(2).all(|pair| labels.groups()[pair[0]] == labels.groups()[pair[1]])
        };
        let results =
            methods.iter().map(|method| method.genes().len() * method.rules().len()).sum();
        let leaves_one_out = splits.len() > 1 && splits.iter().all(one_unit);
        Self {
            totals: vec![empty; results],
            leaves_one_out,
            labels,
            splits,
            pooled_truth: Vec::new(),
        }
    }

    /// Adds the next split.
    pub(crate) fn add(&mut self, outcomes: &[MethodOutcome], measures: &[SplitMeasures]) {
        let Some(split) = self.splits.split_off_first() else { return };
        if self.leaves_one_out {
            self.pooled_truth.extend(truth(self.labels, split.test()));
        }
        for ((totals, result), measures) in
            self.totals.iter_mut().zip(each_result(outcomes)).zip(measures)
        {
            totals.repeat.merge(&measures.confusion);
            if self.leaves_one_out {
                totals.pooled.extend(result.scores().as_slice());
            } else {
                totals
                    .scores
                    .iter_mut()
                    .zip(measures.scores)
                    .for_each(|(tally, measure)| tally.add(measure));
            }
        }
        if self.splits.first().is_none_or(|next| next.repeat() != split.repeat()) {
            self.end_repeat();
        }
    }

    fn end_repeat(&mut self) {
        for totals in &mut self.totals {
            let repeat = &totals.repeat;
            totals.success.add(repeat.success());
            totals.balanced_accuracy.add(repeat.balanced_accuracy());
            totals.mcc.add(repeat.mcc());
            totals.majority_success.add(repeat.majority_success());
            totals
                .recalls
                .iter_mut()
                .enumerate()
                .for_each(|(class, tally)| tally.add(repeat.recall(class)));
            totals.confusion.merge(repeat);
            totals.repeat.clear();
            if self.leaves_one_out {
                let measures =
                    score_measures(&std::mem::take(&mut totals.pooled), &self.pooled_truth);
                totals
                    .scores
                    .iter_mut()
                    .zip(measures)
                    .for_each(|(tally, measure)| tally.add(measure));
            }
        }
        self.pooled_truth.clear();
    }

    pub(crate) fn tested_means(&self) -> PermutationRecord {
        let means = |totals: &Totals| {
            [&totals.success, &totals.balanced_accuracy, &totals.mcc, &totals.scores[0]]
                .map(|tally| tally.mean().ok())
        };
        self.totals.iter().map(means).collect()
    }
}
