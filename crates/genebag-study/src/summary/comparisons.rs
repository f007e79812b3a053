//! Paired comparisons between the results of a profile.

use genebag_core::{Measure, Seed, Stop, Stopped, Undefined};
use genebag_metrics::{Difference, Metric};
use genebag_pipeline::{Genes, MethodOutcome, Rule};
use rayon::prelude::*;

use super::compared::{Compared, Design, METRICS};
use super::measures::{SplitMeasures, each_result};
use crate::plan::Profile;
use crate::{Comparison, Key};

/// Differences this close are equal but for rounding.
const TIE: f64 = 1e-12;
/// With fewer splits, two results may agree in all of them by luck.
const FEWEST_TO_AGREE: usize = 5;

/// A test's name, and what it found.
type Tested = (&'static str, Result<Difference, Undefined>);

/// Keeps what pairing needs of each result.
pub(super) struct Pairing<'a> {
    profile: &'a Profile,
    design: Design<'a>,
    results: Vec<Compared>,
}

impl<'a> Pairing<'a> {
    pub(super) fn new(profile: &'a Profile, results: usize, leaves_one_out: bool) -> Self {
        let design = Design::new(profile, leaves_one_out);
        Self { profile, design, results: vec![Compared::default(); results] }
    }

    /// Adds the next split.
    pub(super) fn add(&mut self, outcomes: &[MethodOutcome], measures: &[SplitMeasures]) {
        for (index, result) in each_result(outcomes).enumerate() {
            self.results[index].add(&self.design, result, &measures[index]);
        }
    }

    pub(super) fn comparisons(
        &self,
        keys: &[Key],
        seed: Seed,
        stop: &Stop,
    ) -> Result<Vec<Comparison>, Stopped> {
        let pairs = self.pairs(keys).into_par_iter().map(|pair| {
            stop.check()?;
            let is_calibrated = pair.iter().all(|&result| self.results[result].is_calibrated());
            let metrics =
                (0..METRICS.len()).filter(|&at| is_calibrated || METRICS[at] != Metric::BRIER);
            Ok(metrics.map(|metric| self.compare(keys, pair, metric, seed)).collect())
        });
        Ok(pairs.collect::<Result<Vec<Vec<Comparison>>, Stopped>>()?.concat())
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
        let (metric, [first, second]) = (METRICS[index], pair.map(|result| &self.results[result]));
        let differences = first.differences(second, index);
        let needs_samples =
            self.profile.splits.len() == 1 || (self.design.is_pooled && metric != Metric::SUCCESS);
        let (test, difference) = if needs_samples {
            self.test_samples(index, first, second, seed)
        } else if lack_spread(&differences) {
            let (test, difference) = self.test_samples(index, first, second, seed);
            (test, difference.and_then(|it| unless_one_point(it, differences.len())))
        } else {
            self.test_splits(&differences)
        };
        let [first, second] = pair.map(|result| keys[result].clone());
        let gain = if metric == Metric::BRIER { -1.0 } else { 1.0 };
        let [won, lost] = [gain, -gain].map(|sign| share_with_sign(&differences, sign));
        Comparison { first, second, metric: metric.name, test, difference, won, lost }
    }

    fn test_splits(&self, differences: &[(f64, f64)]) -> Tested {
        let splits = self.profile.splits.iter();
        let tested: usize = splits.clone().map(|split| split.test().len()).sum();
        let trained: usize = splits.map(|split| split.train().len()).sum();
        ("corrected-t", Difference::weighted(differences, tested as f64 / trained as f64))
    }

    fn test_samples(
        &self,
        index: usize,
        first: &Compared,
        second: &Compared,
        seed: Seed,
    ) -> Tested {
        let Some(labels) = &self.design.kept_labels else {
            return ("bootstrap", Err(Undefined::because("a test sample has no label")));
        };
        // McNemar's test needs independent samples, so with groups success is bootstrapped too.
        if METRICS[index] == Metric::SUCCESS && labels.group_count() == labels.len() {
            let (won, lost) =
                (first.right_alone(second, labels), second.right_alone(first, labels));
            return ("mcnemar", Difference::mcnemar(won, lost, labels.len()));
        }
        let bootstrap = || {
            let seed = seed.child("comparisons", 0);
            let first = first.resampled(&self.design, labels, seed)?;
            let both = first.iter().zip(second.resampled(&self.design, labels, seed)?);
            Difference::from_resamples(both.map(|(one, other)| Ok(one[index]? - other[index]?)))
        };
        ("bootstrap", bootstrap())
    }
}

/// Whether a t-test would take equal differences for certainty. Results that agree in many splits
/// do not differ, and it may say so.
fn lack_spread(differences: &[(f64, f64)]) -> bool {
    let [(first, _), _, ..] = differences else { return false };
    differences.iter().all(|(difference, _)| (difference - first).abs() <= TIE)
        && (first.abs() > TIE || differences.len() < FEWEST_TO_AGREE)
}

fn unless_one_point(difference: Difference, splits: usize) -> Result<Difference, Undefined> {
    if splits < FEWEST_TO_AGREE && difference.interval.high - difference.interval.low <= TIE {
        return Err(Undefined::because("a few equal differences are too little for a test"));
    }
    Ok(difference)
}

fn share_with_sign(differences: &[(f64, f64)], sign: f64) -> Measure {
    if differences.is_empty() {
        return Err(Undefined::because("no split has this measure"));
    }
    let count = differences.iter().filter(|(difference, _)| difference * sign > TIE).count();
    Ok(count as f64 / differences.len() as f64)
}
