//! The rows of the short tables.

use genebag_core::{Measure, Undefined};
use genebag_metrics::{Difference, Interval};

use super::key::Key;

/// One metric of one result.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SummaryRow {
    /// The result.
    pub key: Key,
    /// The name of a [`Metric`](genebag_metrics::Metric), such as `success` or `sensitivity:AML`.
    pub metric: String,
    /// The mean over repeats, or for scores over splits.
    pub mean: Measure,
    /// The standard deviation of the same values.
    pub sd: Measure,
    /// The number of those values.
    pub n: usize,
    /// The reason for an undefined value, or how the value departs from the rule.
    pub note: String,
    /// The 95% interval of a rate or an AUC.
    pub interval: Option<Interval>,
    /// The permutation p-value.
    pub p_value: Option<f64>,
}

impl SummaryRow {
    /// A value that is computed once from all splits.
    pub(crate) fn once(
        key: &Key,
        metric: String,
        mean: Measure,
        n: usize,
        interval: Option<Interval>,
    ) -> Self {
        const ONCE: Undefined =
            Undefined::because("computed once from all splits, so it has no sd");
        Self {
            key: key.clone(),
            metric,
            mean,
            sd: mean.and(Err(ONCE)),
            n: mean.map_or(0, |_| n),
            note: mean.err().unwrap_or(ONCE).to_string(),
            interval,
            p_value: None,
        }
    }
}

/// A paired comparison: a bagged rule with `single`, a gene set with `all`, or a method with an
/// earlier one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The result that is better if the difference is positive.
    pub first: Key,
    /// The result that it is set against.
    pub second: Key,
    /// `success`, `extremal_margin`, `median_margin`, `balanced_accuracy`, `auc` or, where both
    /// results have probabilities, `brier`.
    pub metric: &'static str,
    /// `corrected-t`, `mcnemar` or `bootstrap`.
    pub test: &'static str,
    /// First minus second.
    pub difference: Result<Difference, Undefined>,
    /// The share of splits in which the first is better.
    pub won: Measure,
    /// The share of splits in which the second is better.
    pub lost: Measure,
}

/// One result's stability across the profiles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StabilityRow {
    /// The result.
    pub key: Key,
    /// The result that δr refers to.
    pub reference: Key,
    /// The stability index δa.
    pub delta_a: Measure,
    /// The relative stability δr.
    pub delta_r: Measure,
    /// The mean success rate over the profiles.
    pub mean_success: Measure,
}

/// A row of learning.tsv: one metric of the headline result at one size of the training sets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LearningRow {
    /// The mean size of the training sets, rounded.
    pub training_samples: usize,
    /// As in summary.tsv.
    pub metric: String,
    /// The mean over repeats, or for scores over splits.
    pub mean: Measure,
    /// The standard deviation of the same values.
    pub sd: Measure,
}
