//! Paired comparisons between the results of a profile.

use genebag_core::{Labels, Measure, Seed, Stop, Stopped, Undefined};
use genebag_cv::Split;
use genebag_metrics::{Difference, Metric};
use genebag_pipeline::{Genes, MethodOutcome, Rule};
use rayon::prelude::*;

use super::measures::{ScoreMeasures, SplitMeasures, each_result, truth};
use crate::plan::Profile;
use crate::{Comparison, Key};

const METRICS: [Metric; 3] = [Metric::SUCCESS, Metric::EXTREMAL_MARGIN, Metric::MEDIAN_MARGIN];

/// A test's name, and what it found.
type Tested = (&'static str, Result<Difference, Undefined>);

/// Keeps what pairing needs of each result.
pub(super) struct Pairing<'a> {
    profile: &'a Profile,
    /// Whether margins cannot be compared split by split, so that every sample's score is kept.
    by_sample: bool,
    results: Vec<Kept>,
}

#[derive(Clone, Default)]
struct Kept {
    /// For each split, the [`METRICS`].
    by_split: Vec<[Option<f64>; METRICS.len()]>,
    calls: Vec<usize>,
    scores: Vec<f64>,
}

impl<'a> Pairing<'a> {
    pub(super) fn new(profile: &'a Profile, results: usize, leaves_one_out: bool) -> Self {
        let by_sample = leaves_one_out || profile.splits.len() == 1;
        Self { profile, by_sample, results: vec![Kept::default(); results] }
    }

    pub(super) fn add(&mut self, outcomes: &[MethodOutcome], measures: &[SplitMeasures]) {
        for (index, result) in each_result(outcomes).enumerate() {
            let kept = &mut self.results[index];
            kept.by_split.push(METRICS.each_ref().map(|metric| measures[index].get(metric)));
            if self.by_sample {
                kept.calls.extend(result.calls());
                kept.scores.extend(result.scores().as_slice());
            }
        }
    }

    pub(super) fn comparisons(
        &self,
        keys: &[Key],
        seed: Seed,
        stop: &Stop,
    ) -> Result<Vec<Comparison>, Stopped> {
        let mut rows = Vec::new();
        for pair in self.pairs(keys) {
            rows.extend((0..METRICS.len()).map(|metric| (pair, metric)));
        }
        let compare =
            |(pair, metric)| stop.check().map(|()| self.compare(keys, pair, metric, seed));
        rows.into_par_iter().map(compare).collect()
    }

    /// Each bagged rule with `single`, each gene set with `all`, and each method with the earlier ones.
    fn pairs(&self, keys: &[Key]) -> Vec<[usize; 2]> {
        let leading: Vec<Key> = self.profile.methods().iter().map(Key::leading).collect();
        let mut pairs = Vec::new();
        for (first, key) in keys.iter().enumerate() {
            let own = leading.iter().position(|lead| lead.method == key.method).unwrap_or(0);
            // After the study's own methods stand `clinical`, and those that are set against it.
            if let Some(later) = own.checked_sub(self.profile.pipeline.methods().len()) {
                let clinical = keys.iter().position(|known| *known == leading[own - later]);
                pairs.extend(clinical.filter(|_| later > 0).map(|second| [first, second]));
                continue;
            }
            let mut others = vec![Key { rule: Rule::Single, ..key.clone() }];
            if key.rule == Rule::Single || key.rule == leading[own].rule {
                others.push(Key { genes: Genes::All, ..key.clone() });
            }
            for earlier in &leading[..own] {
                if key.rule == leading[own].rule {
                    others.push(Key { genes: key.genes, ..earlier.clone() });
                }
                if *key == leading[own] && key.genes != earlier.genes {
                    others.push(earlier.clone());
                }
            }
            let seconds =
                others.iter().filter_map(|other| keys.iter().position(|known| known == other));
            pairs.extend(seconds.filter(|&second| second != first).map(|second| [first, second]));
        }
        pairs
    }

    fn compare(&self, keys: &[Key], pair: [usize; 2], index: usize, seed: Seed) -> Comparison {
        let (metric, [first, second]) = (&METRICS[index], pair.map(|result| &self.results[result]));
        let splits = first.by_split.iter().zip(&second.by_split);
        let differences: Vec<f64> =
            splits.filter_map(|(a, b)| Some(a[index]? - b[index]?)).collect();
        let is_one_split = self.profile.splits.len() == 1;
        let (test, difference) = if is_one_split || (self.by_sample && *metric != Metric::SUCCESS) {
            self.test_samples(metric, first, second, seed)
        } else {
            self.test_splits(&differences)
        };
        let [first, second] = pair.map(|result| keys[result].clone());
        let (won, lost) = (share_with_sign(&differences, 1.0), share_with_sign(&differences, -1.0));
        Comparison { first, second, metric: metric.name, test, difference, won, lost }
    }

    fn test_splits(&self, differences: &[f64]) -> Tested {
        let splits = self.profile.splits.iter();
        let tested: usize = splits.clone().map(|split| split.test().len()).sum();
        let trained: usize = splits.map(|split| split.train().len()).sum();
        ("corrected-t", Difference::corrected(differences, tested as f64 / trained as f64))
    }

    fn test_samples(&self, metric: &Metric, first: &Kept, second: &Kept, seed: Seed) -> Tested {
        let tested: Vec<usize> =
            self.profile.splits.iter().flat_map(Split::test).copied().collect();
        let Ok(labels) = self.profile.labels.pick(&tested) else {
            return ("bootstrap", Err(Undefined::because("a test sample has no label")));
        };
        // McNemar's test needs independent samples, so with groups success is bootstrapped too.
        if *metric == Metric::SUCCESS && labels.group_count() == labels.len() {
            let (won, lost) =
                (first.right_alone(second, &labels), second.right_alone(first, &labels));
            return ("mcnemar", Difference::mcnemar(won, lost, labels.len()));
        }
        let difference = |drawn: &[usize]| {
            Ok(first.measure(metric, &labels, drawn)? - second.measure(metric, &labels, drawn)?)
        };
        ("bootstrap", Difference::bootstrap(&labels, seed.child("comparisons", 0), difference))
    }
}

impl Kept {
    fn is_right(&self, sample: usize, labels: &Labels) -> bool {
        self.calls[sample] == labels.classes()[sample]
    }

    /// The number of samples that this result gets right and the other does not.
    fn right_alone(&self, other: &Self, labels: &Labels) -> usize {
        let samples = 0..labels.len();
        samples.filter(|&at| self.is_right(at, labels) && !other.is_right(at, labels)).count()
    }

    /// A metric on a bootstrap sample.
    fn measure(&self, metric: &Metric, labels: &Labels, drawn: &[usize]) -> Measure {
        if *metric == Metric::SUCCESS {
            let right = drawn.iter().filter(|&&sample| self.is_right(sample, labels)).count();
            return Ok(right as f64 / drawn.len() as f64);
        }
        let problems = self.scores.len() / labels.len();
        let mut scores = Vec::with_capacity(drawn.len() * problems);
        for &sample in drawn {
            scores.extend(&self.scores[sample * problems..][..problems]);
        }
        let measure = ScoreMeasures::new(&scores, &truth(labels, drawn)).get(metric);
        measure.unwrap_or(Err(Undefined::because("it is no function of the scores")))
    }
}

fn share_with_sign(differences: &[f64], sign: f64) -> Measure {
    if differences.is_empty() {
        return Err(Undefined::because("no split has this measure"));
    }
    let count = differences.iter().filter(|&&difference| difference * sign > 1e-12).count();
    Ok(count as f64 / differences.len() as f64)
}
