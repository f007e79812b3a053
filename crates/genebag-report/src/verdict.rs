//! What a page says first, for a study and for a labelled cohort alike.

use genebag_core::Note;
use genebag_metrics::{Interval, Metric};

use crate::metric::{Lookup, ShownMetric};
use crate::page::Tile;
use crate::words::{class, list, or_na, percent};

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

/// As in "tumor from normal".
pub(crate) fn distinction(class_names: &[String]) -> String {
    match class_names {
        [negative, positive] => format!("{} from {}", class(positive), class(negative)),
        names => format!("{} apart", list(names.iter().map(|name| class(name)))),
    }
}

/// The sensitivity and the specificity in a sentence, if there are two classes.
pub(crate) fn recalls(class_names: &[String], find: Lookup<'_>) -> Option<String> {
    let [negative, positive] = class_names else { return None };
    let rate = |metric| find(metric).map(|(rate, _)| percent(rate));
    Some(format!(
        "It recognised {} in {} of those samples (sensitivity), and {} in {} (specificity).",
        class(positive),
        rate(Metric::SENSITIVITY)?,
        class(negative),
        rate(Metric::SPECIFICITY)?
    ))
}

/// Points to the warnings that follow.
pub(crate) fn mind_warnings<'a>(notes: impl Iterator<Item = &'a Note>) -> Option<&'static str> {
    match notes.filter(|note| note.is_warning()).count() {
        0 => None,
        1 => Some("Read the warning below before you rely on this."),
        _ => Some("Read the warnings below before you rely on this."),
    }
}
