//! The calls against the known classes.

use genebag_metrics::{Confusion, Metric, roc_curve};
use genebag_study::{CohortMeasure, cohort_calibration};

use super::cohort::Cohort;
use crate::figures::{calibration, confusion, roc};
use crate::files::Kind;
use crate::metric::ShownMetric;
use crate::page::{Page, Table};

pub(super) fn add(page: &mut Page, cohort: &Cohort<'_>) {
    let cells = |row: &CohortMeasure| {
        let metric = ShownMetric::named(&row.metric);
        metric.cells(row.value, row.interval, cohort.names)
    };
    page.heading("Against the known classes");
    page.table(Table::new(ShownMetric::HEADER, cohort.measures.iter().map(cells)));

    let scores = cohort.predictions.scores();
    let curve = |column: usize| {
        let positive = if scores.columns() == 1 { 1 } else { column };
        let pair = |(sample, class)| (scores[(sample, column)], class == positive);
        let (scores, positive): (Vec<f64>, Vec<bool>) = cohort.labelled().map(pair).unzip();
        roc_curve(&scores, &positive)
    };
    let curves: Vec<_> = (0..scores.columns()).map(curve).collect();
    let auc = cohort.value(Metric::AUC);
    if let Some(figure) = roc::draw(&curves, cohort.names, auc) {
        let caption = "ROC curve. The nearer to the top left corner, the better.";
        page.figure(Kind::Roc, figure, caption);
    }
    let bins = cohort_calibration(cohort.predictions, cohort.truth);
    let brier = cohort.value(Metric::BRIER);
    if let Some(figure) = calibration::draw(&bins, cohort.names, brier) {
        page.figure(Kind::Calibration, figure, calibration::CAPTION);
    }
    let mut counts = Confusion::new(cohort.names.len());
    let calls = cohort.predictions.calls();
    cohort.labelled().for_each(|(sample, class)| counts.add(class, calls[sample]));
    let caption = "Confusion matrix, with each row's shares.";
    page.figure(Kind::Confusion, confusion::draw(&counts, cohort.names), caption);
}
