//! The line that `predict` prints of a labelled cohort.

use genebag_core::Note;
use genebag_metrics::Metric;
use genebag_study::CohortMeasure;

use crate::summary::estimate;

/// `None` without any labelled sample.
pub(crate) fn of_cohort(measures: &[CohortMeasure]) -> Option<Note> {
    let margins = [Metric::EXTREMAL_MARGIN.name, Metric::MEDIAN_MARGIN.name];
    let shown = measures.iter().filter(|row| row.value.is_ok() && !margins.contains(&&*row.metric));
    let shown: Vec<String> = shown
        .map(|row| format!("{} {}", row.metric, estimate(&row.metric, row.value, row.interval)))
        .collect();
    let text = format!("on the {} labelled samples: {}", measures.first()?.n, shown.join(", "));
    Some(Note::info(text).with_kind("cohort-summary"))
}
