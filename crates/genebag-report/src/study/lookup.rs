//! What several sections look up in a profile's results.

use genebag_core::Note;
use genebag_metrics::{Interval, Metric};
use genebag_study::ProfileResults;

use crate::participants::Samples;

/// The audit's findings first.
pub(super) fn notes(profile: &ProfileResults) -> impl Iterator<Item = &Note> {
    let is_found = |note: &&Note| profile.audit.iter().any(|finding| finding.kind == note.kind());
    let (found, others): (Vec<&Note>, Vec<&Note>) = profile.notes.iter().partition(is_found);
    found.into_iter().chain(others).chain(&profile.findings)
}

/// Over the splits, for the leading result.
pub(super) fn median_gene_count(profile: &ProfileResults) -> usize {
    let mut counts = profile.headline.gene_counts.clone();
    counts.sort_unstable();
    counts.get(counts.len() / 2).copied().unwrap_or(0)
}

/// One metric of the leading result, where it is defined.
pub(super) fn leading(profile: &ProfileResults, metric: Metric) -> Option<f64> {
    leading_estimate(profile, metric).map(|(value, _)| value)
}

/// The same with its interval.
pub(super) fn leading_estimate(
    profile: &ProfileResults,
    metric: Metric,
) -> Option<(f64, Option<Interval>)> {
    let row = profile.row(&profile.headline.key, metric.name)?;
    Some((row.mean.ok()?, row.interval))
}

pub(super) fn participants(profile: &ProfileResults) -> Samples<'_> {
    Samples {
        participants: &profile.participants,
        classes: profile.labels.classes().iter().copied().map(Some).collect(),
        class_names: &profile.class_names,
    }
}
