//! Paired comparisons between the results of a profile.

use genebag_core::{Labels, Measure, Seed, Undefined};
use genebag_cv::Split;
use genebag_metrics::Difference;
use genebag_pipeline::{Genes, MethodOutcome, Rule};
use rayon::prelude::*;

use super::scorecard::{SplitMeasures, each_result, score_measures, truth};
use crate::plan::Profile;
use crate::{Comparison, Key};

const METRICS: [&str; 3] = ["success", "extremal_margin", "median_margin"];

/// Keeps what pairing needs of each result.
pub(super) struct Pairing<'a> {
    profile: &'a Profile,
    /// For each result and split, the [`METRICS`].
    by_split: Vec<Vec<[Option<f64>; 3]>>,
    /// For each result, all calls and scores. Kept where margins cannot be compared split by split.
    by_sample: Option<Vec<(Vec<usize>, Vec<f64>)>>,
}

impl<'a> Pairing<'a> {
    pub(super) fn new(profile: &'a Profile, results: usize, leaves_one_out: bool) -> Self {
        let by_sample = (leaves_one_out || profile.splits.len() == 1)
            .then(|| vec![Default::default(); results]);
        Self { profile, by_split: vec![Vec::new(); results], by_sample }
    }

    pub(super) fn add(&mut self, outcomes: &[MethodOutcome], measures: &[SplitMeasures]) {
        for (kept, SplitMeasures { confusion, scores }) in self.by_split.iter_mut().zip(measures) {
            kept.push([confusion.success(), scores[1], scores[2]].map(Result::ok));
        }
        for ((calls, scores), result) in
            self.by_sample.iter_mut().flatten().zip(each_result(outcomes))
        {
            calls.extend(result.calls());
            scores.extend(result.scores().as_slice());
        }
    }

    pub(super) fn finish(&self, keys: &[Key], seed: Seed) -> Vec<Comparison> {
        let compare = |(first, second): (usize, usize)| {
            (0..METRICS.len()).map(move |metric| {
                let pairs = self.by_split[first].iter().zip(&self.by_split[second]);
                let differences: Vec<f64> =
                    pairs.filter_map(|(a, b)| Some(a[metric]? - b[metric]?)).collect();
                let share = |sign: f64| -> Measure {
                    let count =
                        differences.iter().filter(|&&difference| difference * sign > 1e-12).count();
                    if differences.is_empty() {
                        Err(Undefined::because("no split has this measure"))
                    } else {
                        Ok(count as f64 / differences.len() as f64)
                    }
                };
                let (test, difference) = self.test(metric, [first, second], &differences, seed);
                let (first, second) = (keys[first].clone(), keys[second].clone());
                Comparison {
                    first,
                    second,
                    metric: METRICS[metric],
                    test,
                    difference,
                    won: share(1.0),
                    lost: share(-1.0),
                }
            })
        };
        self.pairs(keys).into_par_iter().flat_map_iter(compare).collect()
    }

    /// Each bagged rule with `single`, each gene set with `all`, and each method with the earlier ones.
    fn pairs(&self, keys: &[Key]) -> Vec<(usize, usize)> {
        let leading: Vec<Key> = self.profile.methods().iter().map(Key::leading).collect();
        let mut pairs = Vec::new();
        for (first, key) in keys.iter().enumerate() {
            let own = leading.iter().position(|lead| lead.method == key.method).unwrap_or(0);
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
            pairs.extend(seconds.filter(|&second| second != first).map(|second| (first, second)));
        }
        pairs
    }

    fn test(
        &self,
        metric: usize,
        pair: [usize; 2],
        differences: &[f64],
        seed: Seed,
    ) -> (&'static str, Result<Difference, Undefined>) {
        let splits = &self.profile.splits;
        let by_sample = self.by_sample.as_ref().filter(|_| metric > 0 || splits.len() == 1);
        let Some([first, second]) = by_sample.map(|kept| pair.map(|result| &kept[result])) else {
            let total = |side: fn(&Split) -> &[usize]| {
                splits.iter().map(|split| side(split).len()).sum::<usize>() as f64
            };
            return (
                "corrected-t",
                Difference::corrected(differences, total(Split::test) / total(Split::train)),
            );
        };
        let tested: Vec<usize> = splits.iter().flat_map(Split::test).copied().collect();
        let Ok(labels) = self.profile.labels.pick(&tested) else {
            return ("bootstrap", Err(Undefined::because("a test sample has no label")));
        };
        let right = |calls: &[usize], sample: usize| calls[sample] == labels.classes()[sample];
        if metric == 0 && labels.group_count() == labels.len() {
            let only = |a: &[usize], b: &[usize]| {
                (0..labels.len()).filter(|&sample| right(a, sample) && !right(b, sample)).count()
            };
            return (
                "mcnemar",
                Difference::mcnemar(
                    only(&first.0, &second.0),
                    only(&second.0, &first.0),
                    labels.len(),
                ),
            );
        }
        // McNemar's test needs independent samples, so with groups success is bootstrapped too.
        let measure = |(calls, scores): &(Vec<usize>, Vec<f64>), drawn: &[usize]| match metric {
            0 => Ok(drawn.iter().filter(|&&sample| right(calls, sample)).count() as f64
                / drawn.len() as f64),
            _ => resampled_measures(scores, &labels, drawn)[metric],
        };
        let seed = seed.child("comparisons", 0);
        (
            "bootstrap",
            Difference::bootstrap(&labels, seed, |drawn| {
                Ok(measure(first, drawn)? - measure(second, drawn)?)
            }),
        )
    }
}

fn resampled_measures(scores: &[f64], labels: &Labels, drawn: &[usize]) -> [Measure; 3] {
    let problems = scores.len() / labels.len();
    let scores: Vec<f64> = drawn
        .iter()
        .flat_map(|&sample| &scores[sample * problems..][..problems])
        .copied()
        .collect();
    score_measures(&scores, &truth(labels, drawn))
}
