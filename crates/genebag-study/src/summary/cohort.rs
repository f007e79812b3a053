use genebag_core::Measure;
use genebag_metrics::{Calibration, Confusion, Interval, wilson};
use genebag_pipeline::Predictions;

use super::scorecard::{SCORE_METRICS, score_measures};

/// One metric of a model's predictions for a labelled cohort.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CohortMeasure {
    /// The metric, named as in summary.tsv.
    pub metric: String,
    /// Its value.
    pub value: Measure,
    /// The number of samples behind it.
    pub n: usize,
    /// Wilson's 95% interval of a rate.
    pub interval: Option<Interval>,
}

/// How well the samples with a known class were predicted; empty if there are none.
pub fn cohort_measures(
    predictions: &Predictions,
    truth: &[Option<usize>],
    class_names: &[String],
) -> Vec<CohortMeasure> {
    let classes = predictions.scores().columns().max(2);
    let mut confusion = Confusion::new(classes);
    let (mut calibration, mut scores, mut known) = (Calibration::default(), Vec::new(), Vec::new());
    for (sample, (&truth, &call)) in truth.iter().zip(predictions.calls()).enumerate() {
        let Some(truth) = truth.filter(|&class| class < classes) else { continue };
        confusion.add(truth, call);
        scores.extend(predictions.scores().row(sample));
        known.push(truth);
        if let Some(probabilities) = predictions.probabilities() {
            calibration.add(probabilities[sample], truth == if classes == 2 { 1 } else { call });
        }
    }
    if known.is_empty() {
        return Vec::new();
    }
    let plain = |metric: &str, value| CohortMeasure {
        metric: metric.into(),
        value,
        n: known.len(),
        interval: None,
    };
    let rate = |metric: &str, value: Measure, n: usize| CohortMeasure {
        n,
        interval: value.and_then(|rate| wilson(rate, n as f64)).ok(),
        ..plain(metric, value)
    };
    let recall = |metric: &str, class: usize| {
        rate(metric, confusion.recall(class), known.iter().filter(|&&own| own == class).count())
    };
    let mut rows = vec![
        rate("success", confusion.success(), known.len()),
        plain("balanced_accuracy", confusion.balanced_accuracy()),
    ];
    if classes == 2 {
        rows.extend([recall("sensitivity", 1), recall("specificity", 0)]);
    } else {
        rows.extend(
            class_names
                .iter()
                .zip(0..classes)
                .map(|(name, class)| recall(&format!("sensitivity:{name}"), class)),
        );
    }
    rows.extend([
        plain("mcc", confusion.mcc()),
        plain("majority_success", confusion.majority_success()),
    ]);
    rows.extend(
        SCORE_METRICS
            .into_iter()
            .zip(score_measures(&scores, &known))
            .map(|(metric, value)| plain(metric, value)),
    );
    rows.push(plain("brier", calibration.brier()));
    rows
}
