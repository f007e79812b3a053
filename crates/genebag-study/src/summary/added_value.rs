//! The comparison that says whether expression adds to the covariates.

use genebag_core::Undefined;
use genebag_metrics::Metric;

use crate::plan::Profile;
use crate::{AddedValue, Comparison};

/// In a smaller class, a few lucky samples make an interval that lies above 0.
const FEWEST_GROUPS: usize = 5;

pub(super) fn of(profile: &Profile, comparisons: &[Comparison]) -> Option<AddedValue> {
    let (clinical, combined) = profile.clinical_keys()?;
    let comparison = comparisons.iter().find(|row| {
        row.metric == Metric::AUC.name && row.first == combined && row.second == clinical
    })?;
    let gain = match profile.labels.class_groups().iter().any(|it| it.len() < FEWEST_GROUPS) {
        true => Err(Undefined::because("a class has fewer than five independent samples")),
        false => comparison.difference,
    };
    Some(AddedValue { covariates: profile.pipeline.covariates().names(), clinical, combined, gain })
}
