//! The rows, the curves and the note that say what the headline's calls mean for a decision.

use genebag_core::Note;
use genebag_metrics::Metric;
use genebag_pipeline::Predictions;

use super::rows::add_to_result;
use crate::decisions::{Decisions, Estimate, Recall, TestedCalls, reached_note};
use crate::plan::Profile;
use crate::{Key, SummaryRow};

/// Puts its rows after the headline's others. `predictions` has one entry for each split, and they
/// are worth `effective_size` independent calls.
pub(super) fn add(
    profile: &Profile,
    (key, predictions): (&Key, &[Predictions]),
    effective_size: f64,
    summary: &mut Vec<SummaryRow>,
    findings: &mut Vec<Note>,
) -> Decisions {
    let (mut calls, classes) = (TestedCalls::default(), profile.labels.classes());
    for (split, predictions) in profile.splits.iter().zip(predictions) {
        calls.add(predictions, split.test().iter().map(|&sample| Some(classes[sample])));
    }
    let recall = |metric: Metric| -> Option<Recall> {
        let row = summary.iter().find(|row| row.key == *key && row.metric == metric.name)?;
        row.mean.ok().zip(row.interval)
    };
    let recalls = [Metric::SPECIFICITY, Metric::SENSITIVITY].map(recall);
    if let Some(point) = profile.methods()[0].settings().operating_point() {
        findings.extend(reached_note(point, recalls, "the test samples"));
    }
    let rows = calls.estimates(recalls, effective_size).into_iter().map(|it| row(key, &it));
    add_to_result(summary, key, rows);
    calls.curves()
}

fn row(key: &Key, estimate: &Estimate) -> SummaryRow {
    let &Estimate { metric, value, interval, n, prevalence } = estimate;
    let mut row = SummaryRow::once(key, metric.name.into(), value, n, interval);
    if let Some(prevalence) = prevalence.filter(|_| value.is_ok()) {
        row.note = format!("at a prevalence of {prevalence}; {}", row.note);
    }
    row
}
