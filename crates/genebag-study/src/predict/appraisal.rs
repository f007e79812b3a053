//! A labelled cohort's subgroups, and the verdict on the model.

use genebag_metrics::Metric;
use genebag_pipeline::Predictions;

use super::measures::{CohortMeasure, Labelled, Truth};
use crate::results::Subgroup;
use crate::results::{Conclusion, Grounds};
use crate::summary::{Resampling, Tested};

/// The results for each value of the truth's columns `by`.
#[doc(hidden)]
pub fn cohort_subgroups(
    predictions: &Predictions,
    truth: &Truth,
    class_names: &[String],
) -> Vec<Subgroup> {
    let Some(Labelled { rows, labels, tests }) = Labelled::new(predictions, truth) else {
        return Vec::new();
    };
    let tested =
        Tested { labels: &labels, class_names, sets: &[tests], resampling: Resampling::None };
    let mut subgroups = Vec::new();
    for column in &truth.by {
        let values = rows.iter().map(|&row| column.values().get(row).unwrap_or(&None));
        subgroups.extend(tested.subgroups(column, &Vec::from_iter(values)));
    }
    subgroups
}

/// `None` without any labelled sample.
#[doc(hidden)]
pub fn cohort_verdict(
    measures: &[CohortMeasure],
    subgroups: &[Subgroup],
    class_count: usize,
) -> Option<Conclusion> {
    let balanced = measures.iter().find(|row| row.metric == Metric::BALANCED_ACCURACY.name)?;
    let grounds = Grounds {
        class_count,
        balanced_accuracy: (balanced.value, balanced.interval),
        permutation_test: None,
        fewest_units: None,
        confounding: None,
        may_be_inflated: false,
        subgroups,
    };
    Some(grounds.conclusion())
}
