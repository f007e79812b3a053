//! Does it work for everyone? One result's measures for each value of a column.

use std::collections::BTreeMap;

use genebag_cohort::Column;
use genebag_core::{Labels, Measure};
use genebag_metrics::{Confusion, Formula, Interval, Metric, fisher_lower};

use super::measures::MetricRow;
use super::sizes::{EffectiveSizes, Resampling, delong_interval};
use super::test_sets::{TestSet, pooled_auc, samples_of};
use crate::results::LEVEL;
use crate::results::{Subgroup, SubgroupMeasure};

const METRICS: [Metric; 6] = [
    Metric::SUCCESS,
    Metric::BALANCED_ACCURACY,
    Metric::SENSITIVITY,
    Metric::SPECIFICITY,
    Metric::CLASS_SENSITIVITY,
    Metric::AUC,
];

/// The tests of one result, to be divided.
pub(crate) struct Tested<'a> {
    pub(crate) labels: &'a Labels,
    pub(crate) class_names: &'a [String],
    pub(crate) sets: &'a [TestSet],
    pub(crate) resampling: Resampling,
}

/// The calls of some of the samples.
struct Calls {
    confusion: Confusion,
    /// Each one once, in order.
    samples: Vec<usize>,
}

impl Tested<'_> {
    /// `values` has one for each sample. Samples without a value come last, as one subgroup.
    pub(crate) fn subgroups(&self, column: &Column, values: &[&Option<String>]) -> Vec<Subgroup> {
        let mut parts = BTreeMap::<&Option<String>, Vec<TestSet>>::new();
        for (value, part) in self.sets.iter().flat_map(|set| set.divided(|sample| values[sample])) {
            parts.entry(value).or_default().push(part);
        }
        let mut rows = MetricRow::all(self.labels.class_count());
        rows.retain(|row| row.applies() && METRICS.contains(row.metric));
        let tests = parts.len() * (self.labels.class_count() + 1);
        let mut subgroups = Vec::new();
        for (&value, sets) in &parts {
            let own = self.calls(sets);
            let others = parts.iter().filter(|(other, _)| **other != value);
            let mut measures = self.measures(&rows, sets, &own);
            for (row, measure) in rows.iter().zip(&mut measures) {
                if self.is_poor(row, measure) {
                    let rest = self.calls(others.clone().flat_map(|(_, sets)| sets));
                    measure.fails =
                        self.p_lower(row, &own, &rest).is_some_and(|p| p <= LEVEL / tests as f64);
                }
            }
            let (column, samples) = (column.name().into(), own.samples.len());
            subgroups.push(Subgroup { column, value: value.clone(), samples, measures });
        }
        subgroups.sort_by_cached_key(Subgroup::order);
        subgroups
    }

    fn calls<'a>(&self, sets: impl IntoIterator<Item = &'a TestSet>) -> Calls {
        let mut confusion = Confusion::new(self.labels.class_count());
        let mut is_tested = vec![false; self.labels.len()];
        for set in sets {
            for (&sample, &call) in set.samples.iter().zip(&set.calls) {
                confusion.add(self.labels.classes()[sample], call);
                is_tested[sample] = true;
            }
        }
        Calls { confusion, samples: (0..is_tested.len()).filter(|&at| is_tested[at]).collect() }
    }

    fn measures(
        &self,
        rows: &[MetricRow],
        sets: &[TestSet],
        calls: &Calls,
    ) -> Vec<SubgroupMeasure> {
        // A site that is left out is one model's fixed test set.
        let fixed = match sets {
            [only] if self.resampling != Resampling::LeaveOneOut => Some(only),
            _ => None,
        };
        let resampling = fixed.map_or(self.resampling, |_| Resampling::None);
        let sizes =
            EffectiveSizes::of_samples(self.labels, &calls.samples, &calls.samples, resampling)
                .pairing_within(self.labels, &samples_of(sets));
        let mut measures = Vec::new();
        for row in rows {
            let (mean, delong): (Measure, Option<Interval>) = match row.of_calls(&calls.confusion) {
                Some(rate) => (rate, None),
                None => (
                    pooled_auc(self.labels, sets),
                    fixed.and_then(|set| delong_interval(self.labels, &set.samples, &set.scores)),
                ),
            };
            let counts =
                |&&sample: &&usize| row.class.is_none_or(|it| it == self.labels.classes()[sample]);
            measures.push(SubgroupMeasure {
                metric: row.name(self.class_names),
                mean,
                interval: delong.or_else(|| sizes.interval(row, mean)),
                n: calls.samples.iter().filter(counts).count(),
                fails: false,
            });
        }
        measures
    }

    /// Whether half of a class or more is missed, or the balanced accuracy may be mere chance.
    fn is_poor(&self, row: &MetricRow, measure: &SubgroupMeasure) -> bool {
        match row.metric.formula {
            Formula::OneClass(..) | Formula::EachClass(_) => {
                measure.mean.is_ok_and(|rate| rate <= 0.5)
            }
            _ if *row.metric == Metric::BALANCED_ACCURACY => {
                let chance = 1.0 / self.labels.class_count() as f64;
                let is_low = measure.mean.is_ok_and(|rate| rate < chance.midpoint(1.0));
                is_low && measure.interval.is_some_and(|it| it.low <= chance)
            }
            _ => false,
        }
    }

    /// The p-value for a rate being lower here than in the other samples. Both sides met much the
    /// same models, so all their units count.
    fn p_lower(&self, row: &MetricRow, own: &Calls, rest: &Calls) -> Option<f64> {
        let rate_and_size = |Calls { confusion, samples }: &Calls| {
            let sizes = EffectiveSizes::of_samples(self.labels, samples, samples, Resampling::None);
            row.of_calls(confusion)?.ok().zip(sizes.of_rate(row))
        };
        Some(fisher_lower(rate_and_size(own)?, rate_and_size(rest)?))
    }
}
