use genebag_core::{Labels, Measure};
use genebag_cv::Split;
use genebag_metrics::{Calibration, Confusion, Interval, wilson};
use genebag_pipeline::Predictions;

use super::rows::EffectiveSizes;
use super::scorecard::{SCORE_METRICS, score_measures};

/// What is known of a cohort's samples, to judge a model's predictions by.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Truth {
    /// Each sample's class, where it is known.
    pub classes: Vec<Option<usize>>,
    /// Each sample's group, such as its patient. A sample without one stands alone.
    pub groups: Vec<Option<String>>,
}

impl Truth {
    /// Independent samples of these classes.
    pub fn new(classes: Vec<Option<usize>>) -> Self {
        Self { classes, groups: Vec::new() }
    }
}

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
    /// Wilson's 95% interval of a rate or an AUC, which counts groups and not samples.
    pub interval: Option<Interval>,
}

/// How well the samples with a known class were predicted; empty if there are none.
pub fn cohort_measures(
    predictions: &Predictions,
    truth: &Truth,
    class_names: &[String],
) -> Vec<CohortMeasure> {
    let classes = predictions.scores().columns().max(2);
    let mut confusion = Confusion::new(classes);
    let (mut calibration, mut scores, mut known) = (Calibration::default(), Vec::new(), Vec::new());
    let mut units = Vec::new();
    for (sample, (&class, &call)) in truth.classes.iter().zip(predictions.calls()).enumerate() {
        let unit = truth.groups.get(sample).and_then(Option::as_ref).ok_or(sample);
        let Some(truth) = class.filter(|&class| class < classes) else { continue };
        units.push(unit);
        confusion.add(truth, call);
        scores.extend(predictions.scores().row(sample));
        known.push(truth);
        if let Some(probabilities) = predictions.probabilities() {
            calibration.add(probabilities[sample], truth == if classes == 2 { 1 } else { call });
        }
    }
    let labels = Labels::new(known.clone(), classes).and_then(|labels| labels.with_groups(&units));
    let Some(labels) = labels.ok().filter(|labels| !labels.is_empty()) else { return Vec::new() };
    let everyone = Split::new(0, Vec::new(), (0..labels.len()).collect());
    let sizes = EffectiveSizes::new(&labels, &[everyone], false);
    let plain = |metric: &str, value| CohortMeasure {
        metric: metric.into(),
        value,
        n: known.len(),
        interval: None,
    };
    let rate = |metric: &str, value: Measure, size: f64| CohortMeasure {
        interval: value.and_then(|rate| wilson(rate, size)).ok(),
        ..plain(metric, value)
    };
    let recall = |metric: &str, class: usize| CohortMeasure {
        n: labels.class_sizes()[class],
        ..rate(metric, confusion.recall(class), sizes.classes[class])
    };
    let mut rows = vec![
        rate("success", confusion.success(), sizes.all),
        rate("balanced_accuracy", confusion.balanced_accuracy(), sizes.balanced()),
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
    rows.extend(SCORE_METRICS.into_iter().zip(score_measures(&scores, &known)).map(
        |(metric, value)| {
            if metric == "auc" {
                rate(metric, value, sizes.smallest())
            } else {
                plain(metric, value)
            }
        },
    ));
    rows.push(plain("brier", calibration.brier()));
    rows
}
