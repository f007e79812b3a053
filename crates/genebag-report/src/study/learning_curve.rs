//! The section on whether more samples would help.

use genebag_metrics::Metric;
use genebag_study::{LearningRow, ProfileResults};

use crate::figures::learning_curve;
use crate::files::Kind;
use crate::metric::ShownMetric;
use crate::page::Page;
use crate::words::{integer, list};

const METRICS: [Metric; 2] = [Metric::BALANCED_ACCURACY, Metric::AUC];

pub(super) fn add(page: &mut Page, profile: &ProfileResults) {
    let rows = &profile.learning_curve;
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return };
    page.heading("Learning curve");
    if first.training_samples == last.training_samples {
        return page.paragraph("The training sets are too small to be made any smaller.");
    }
    let changes = list(METRICS.into_iter().filter_map(|metric| change(rows, metric)));
    page.paragraph(format!(
        "From {} to {} training samples, {changes}. If the curve still rises at its right end, more \
         samples are likely to help; if it is flat, a few more are not. A small step between two \
         points may be chance, and the curve says little of sizes far beyond it.",
        integer(first.training_samples),
        integer(last.training_samples)
    ));
    let caption = "The leading result, trained on parts of each training set and tested on the \
                   same samples. learning.tsv has the numbers.";
    page.figure(Kind::LearningCurve, learning_curve::draw(rows, &METRICS), caption);
}

fn change(rows: &[LearningRow], metric: Metric) -> Option<String> {
    let mut own = rows.iter().filter(|row| row.metric == metric.name);
    let (first, last) = (own.next()?.mean.ok()?, own.next_back()?.mean.ok()?);
    let name =
        if metric == Metric::AUC { metric.title.into() } else { metric.title.to_lowercase() };
    let shown = ShownMetric::new(metric);
    Some(format!("the {name} goes from {} to {}", shown.show(first), shown.show(last)))
}
