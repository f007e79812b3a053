//! What several sections look up in a profile's results.

use genebag_core::Note;
use genebag_metrics::Metric;
use genebag_study::ProfileResults;

pub(super) fn notes(profile: &ProfileResults) -> impl Iterator<Item = &Note> {
    profile.notes.iter().chain(&profile.findings)
}

/// One metric of the leading result, where it is defined.
pub(super) fn leading(profile: &ProfileResults, metric: Metric) -> Option<f64> {
    profile.row(&profile.headline.key, metric.name)?.mean.ok()
}
