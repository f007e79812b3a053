//! What a page says first, for a study and for a labelled cohort alike.

use genebag_metrics::{Interval, Metric};

use crate::metric::ShownMetric;
use crate::page::Tile;
use crate::words::or_na;

/// The metrics that are set large.
pub(crate) const KEY_METRICS: [Metric; 4] =
    [Metric::SUCCESS, Metric::MAJORITY_SUCCESS, Metric::BALANCED_ACCURACY, Metric::AUC];

pub(crate) fn tile(
    metric: ShownMetric<'_>,
    value: Option<f64>,
    interval: Option<Interval>,
) -> Tile {
    let detail = match interval {
        Some(interval) => metric.show_interval(interval),
        None if metric.name == Metric::MAJORITY_SUCCESS.name => "always the largest class".into(),
        None => String::new(),
    };
    Tile { name: metric.title(), value: or_na(value, |value| metric.show(value)), detail }
}
