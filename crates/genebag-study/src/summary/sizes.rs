//! How wide an interval must be.

use std::collections::BTreeMap;

use genebag_core::{Labels, Measure};
use genebag_cv::Split;
use genebag_metrics::{EffectiveSize, Interval, delong, newcombe, wilson};

use super::measures::{MetricRow, each_problem, truth};

/// How the test sets came about.
///
/// Repeats reuse the same samples, so they add no units, and overlapping training sets tie the
/// tests together. The shares of the units that count come from simulations of the coverage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Resampling {
    /// One fixed test set.
    None,
    Splits,
    LeaveOneOut,
}

impl Resampling {
    pub(super) fn of(splits: &[Split], leaves_one_out: bool) -> Self {
        match splits {
            [_] => Self::None,
            _ if leaves_one_out => Self::LeaveOneOut,
            _ => Self::Splits,
        }
    }

    fn share_for_rates(self) -> f64 {
        if self == Self::Splits { 2.0 / 3.0 } else { self.share_for_auc() }
    }

    fn share_for_auc(self) -> f64 {
        match self {
            Self::None => 1.0,
            Self::Splits => 1.0 / 2.0,
            Self::LeaveOneOut => 1.0 / 4.0,
        }
    }
}

/// The numbers of independent tests that a rate or an AUC is worth.
#[derive(Clone)]
pub(crate) struct EffectiveSizes {
    all: f64,
    classes: Vec<f64>,
    /// For each two-class problem, its negative and its positive side.
    sides: Vec<[f64; 2]>,
    resampling: Resampling,
}

impl EffectiveSizes {
    pub(crate) fn new(labels: &Labels, splits: &[Split], leaves_one_out: bool) -> Self {
        let mut is_tested = vec![false; labels.group_count()];
        for &sample in splits.iter().flat_map(Split::test) {
            is_tested[labels.groups()[sample]] = true;
        }
        let everyone: Vec<usize> = (0..labels.len()).collect();
        let mut tested = everyone.clone();
        tested.retain(|&sample| is_tested[labels.groups()[sample]]);
        Self::of_samples(labels, &everyone, &tested, Resampling::of(splits, leaves_one_out))
    }

    /// Of some samples, and those of them that were tested.
    pub(super) fn of_samples(
        labels: &Labels,
        samples: &[usize],
        tested: &[usize],
        resampling: Resampling,
    ) -> Self {
        let size = |share: f64, counts: &dyn Fn(usize) -> bool| {
            let units = |samples: &[usize]| {
                let counted = samples.iter().filter(|&&sample| counts(labels.classes()[sample]));
                effective_groups(labels, counted.map(|&sample| (sample, 1.0)))
            };
            match resampling {
                Resampling::None => units(tested),
                _ => (share * units(samples)).min(units(tested)),
            }
        };
        let (for_rates, for_auc) = (resampling.share_for_rates(), resampling.share_for_auc());
        let sides = |class: usize| {
            let share = unshared(labels, samples, class);
            [share * size(for_auc, &|own| own != class), share * size(for_auc, &|own| own == class)]
        };
        let classes = 0..labels.class_count();
        Self {
            all: size(for_rates, &|_| true),
            classes: classes.map(|class| size(for_rates, &|own| own == class)).collect(),
            sides: positive_classes(labels).map(sides).collect(),
            resampling,
        }
    }

    /// For an AUC that pairs samples only within each of `sets`. A sample weighs by its pairs.
    pub(super) fn pairing_within(&self, labels: &Labels, sets: &[&[usize]]) -> Self {
        let sides = |class: usize| {
            let side = |sample: usize| usize::from(labels.classes()[sample] == class);
            let mut pairs = [Vec::new(), Vec::new()];
            for set in sets {
                let mut sizes = [0.0; 2];
                set.iter().for_each(|&sample| sizes[side(sample)] += 1.0);
                for &sample in *set {
                    pairs[side(sample)].push((sample, sizes[1 - side(sample)]));
                }
            }
            let share = self.resampling.share_for_auc() * unshared(labels, &sets.concat(), class);
            pairs.map(|side| share * effective_groups(labels, side))
        };
        let mut sides: Vec<[f64; 2]> = positive_classes(labels).map(sides).collect();
        sides.retain(|[_, positives]| *positives > 0.0);
        Self { sides, ..self.clone() }
    }

    /// That of all tested samples.
    pub(crate) fn all(&self) -> f64 {
        self.all
    }

    /// The 95% interval of a value, if its metric has one.
    pub(crate) fn interval(&self, row: &MetricRow, value: Measure) -> Option<Interval> {
        match row.metric.interval? {
            EffectiveSize::Pairs => newcombe(value.ok()?, &self.sides).ok(),
            _ => wilson(value.ok()?, self.of_rate(row)?).ok(),
        }
    }

    /// What is left of a size that takes the splits' tests to be independent.
    pub(super) fn allowing_for_overlap(&self, size: f64) -> f64 {
        self.resampling.share_for_rates() * size
    }

    /// The size behind a rate's interval.
    pub(super) fn of_rate(&self, row: &MetricRow) -> Option<f64> {
        Some(match row.metric.interval? {
            EffectiveSize::All => self.all,
            EffectiveSize::Balanced => self.balanced(),
            EffectiveSize::OwnClass => self.classes[row.class?],
            EffectiveSize::Pairs => return None,
        })
    }

    /// The size at which one rate has the variance of the mean of the classes' rates.
    fn balanced(&self) -> f64 {
        let classes = self.classes.len() as f64;
        (classes * classes / self.classes.iter().map(|size| 1.0 / size).sum::<f64>()).min(self.all)
    }
}

/// The AUC's interval on one fixed test set, unless its samples share groups or it has no width.
/// `scores` has a row for each of the `samples`.
pub(crate) fn delong_interval(
    labels: &Labels,
    samples: &[usize],
    scores: &[f64],
) -> Option<Interval> {
    if labels.pick(samples).ok()?.group_count() < samples.len() {
        return None;
    }
    let mut problems = Vec::new();
    each_problem(scores, &truth(labels, samples), |scores, positive| {
        if positive.contains(&true) {
            problems.push((scores.to_vec(), positive.to_vec()));
        }
    });
    delong(&problems).ok()
}

/// The class that each two-class problem sets against the rest.
fn positive_classes(labels: &Labels) -> std::ops::Range<usize> {
    usize::from(labels.class_count() == 2)..labels.class_count()
}

/// What is left of each side of an AUC if a group that is on both counts once. Its samples may err
/// together, and under `--paired` they do.
fn unshared(labels: &Labels, samples: &[usize], positive: usize) -> f64 {
    let mut is_on = vec![[false; 2]; labels.group_count()];
    for &sample in samples {
        is_on[labels.groups()[sample]][usize::from(labels.classes()[sample] == positive)] = true;
    }
    let groups = is_on.iter().filter(|sides| sides.contains(&true)).count();
    groups as f64 / is_on.as_flattened().iter().filter(|&&is| is).count().max(1) as f64
}

/// Kish's (Σm)²/Σm², where m sums the weights of a group's samples. Equal groups give their number.
fn effective_groups(labels: &Labels, weights: impl IntoIterator<Item = (usize, f64)>) -> f64 {
    let mut groups = BTreeMap::<usize, f64>::new();
    for (sample, weight) in weights {
        *groups.entry(labels.groups()[sample]).or_default() += weight;
    }
    let squares: f64 = groups.values().map(|weight| weight * weight).sum();
    if squares > 0.0 { groups.values().sum::<f64>().powi(2) / squares } else { 0.0 }
}
