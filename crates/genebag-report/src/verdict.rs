//! What a page says first, for a study and for a labelled cohort alike.

use genebag_metrics::{Interval, Metric};

use crate::metric::ShownMetric;
use crate::page::Tile;
use crate::words::{or_na, percent};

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

/// Sets a success rate's interval against the success of always calling the largest class.
pub(crate) fn against_baseline(interval: Interval, baseline: f64, class_count: usize) -> String {
    let class = if class_count == 2 { "larger" } else { "largest" };
    let verdict = if interval.low > baseline {
        "The whole interval lies above that, so the classifier beats this baseline."
    } else if interval.high < baseline {
        "The whole interval lies below that, so the classifier is worse than this baseline."
    } else {
        "The interval includes that, so these data do not show that the classifier beats this baseline."
    };
    format!("Always calling the {class} class would get {} right. {verdict}", percent(baseline))
}
