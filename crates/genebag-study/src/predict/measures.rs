use genebag_cohort::Column;
use genebag_core::{Labels, Measure};
use genebag_cv::Split;
use genebag_metrics::{CalibrationBin, Confusion, Formula, Interval, Metric};
use genebag_pipeline::Predictions;

use crate::decisions::{Decisions, Estimate, Recall, TestedCalls};
use crate::summary::{
    EffectiveSizes, MetricRow, ProbabilityTotals, ScoreMeasures, TestSet, delong_interval,
};

/// What is known of a cohort's samples, to judge a model's predictions by.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Truth {
    /// Each sample's class, where it is known.
    pub classes: Vec<Option<usize>>,
    /// Each sample's group, such as its patient. A sample without one stands alone.
    pub groups: Vec<Option<String>>,
    /// The columns whose values each get results of their own.
    pub by: Vec<Column>,
}

impl Truth {
    /// Independent samples of these classes.
    pub fn new(classes: Vec<Option<usize>>) -> Self {
        Self { classes, ..Self::default() }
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
    /// The 95% interval of a rate or an AUC, which counts groups and not samples.
    pub interval: Option<Interval>,
}

/// The samples with a known class.
pub(super) struct Labelled {
    /// Where each is in the cohort.
    pub(super) rows: Vec<usize>,
    pub(super) labels: Labels,
    pub(super) tests: TestSet,
}

impl Labelled {
    /// `None` if there are none.
    pub(super) fn new(predictions: &Predictions, truth: &Truth) -> Option<Self> {
        let classes = predictions.scores().columns().max(2);
        let (mut rows, mut known, mut units) = (Vec::new(), Vec::new(), Vec::new());
        let mut tests = TestSet::default();
        for (row, (&class, &call)) in truth.classes.iter().zip(predictions.calls()).enumerate() {
            let Some(class) = class.filter(|&class| class < classes) else { continue };
            tests.samples.push(rows.len());
            tests.calls.push(call);
            tests.scores.extend(predictions.scores().row(row));
            units.push(truth.groups.get(row).and_then(Option::as_ref).ok_or(row));
            known.push(class);
            rows.push(row);
        }
        let labels = Labels::new(known, classes).ok()?.with_groups(&units).ok()?;
        (!labels.is_empty()).then_some(Self { rows, labels, tests })
    }
}

/// How well the samples with a known class were predicted; empty if there are none.
pub fn cohort_measures(
    predictions: &Predictions,
    truth: &Truth,
    class_names: &[String],
) -> Vec<CohortMeasure> {
    let Some(Labelled { labels, tests, .. }) = Labelled::new(predictions, truth) else {
        return Vec::new();
    };
    let classes = labels.class_count();
    let mut confusion = Confusion::new(classes);
    for (&class, &call) in labels.classes().iter().zip(&tests.calls) {
        confusion.add(class, call);
    }
    let scores = ScoreMeasures::new(&tests.scores, labels.classes());
    let delong = delong_interval(&labels, &tests.samples, &tests.scores);
    let everyone = Split::new(0, Vec::new(), (0..labels.len()).collect());
    let sizes = EffectiveSizes::new(&labels, &[everyone], false);

    let probabilities = probability_totals(predictions, truth);
    let mut measures = Vec::new();
    for row in MetricRow::all(classes).iter().filter(|row| row.metric.in_predict && row.applies()) {
        let value = match row.metric.formula {
            Formula::Probabilities(formula) => Some(formula(&probabilities.calibration)),
            Formula::ClassProbabilities(formula) => {
                let errors = &probabilities.class_errors;
                (!errors.is_empty()).then(|| formula(errors))
            }
            _ => row.of_calls(&confusion).or(scores.get(row.metric)),
        };
        measures.extend(value.map(|value| {
            CohortMeasure {
                metric: row.name(class_names),
                value,
                n: row.class.map_or(labels.len(), |class| labels.class_sizes()[class]),
                interval: delong
                    .filter(|_| *row.metric == Metric::AUC && value.is_ok())
                    .or_else(|| sizes.interval(row, value)),
            }
        }));
    }
    let estimates = tested_calls(predictions, truth).estimates(recalls(&measures), sizes.all());
    for Estimate { metric, value, n, interval, .. } in estimates {
        measures.push(CohortMeasure { metric: metric.name.into(), value, n, interval });
    }
    measures
}

/// The specificity and the sensitivity among the measures.
pub(super) fn recalls(measures: &[CohortMeasure]) -> [Option<Recall>; 2] {
    [Metric::SPECIFICITY, Metric::SENSITIVITY].map(|metric| {
        let row = measures.iter().find(|row| row.metric == metric.name)?;
        row.value.ok().zip(row.interval)
    })
}

/// The curves of a report, from the samples with a known class.
pub fn cohort_decisions(predictions: &Predictions, truth: &Truth) -> Decisions {
    tested_calls(predictions, truth).curves()
}

fn tested_calls(predictions: &Predictions, truth: &Truth) -> TestedCalls {
    let mut calls = TestedCalls::default();
    calls.add(predictions, truth.classes.iter().copied());
    calls
}

/// The points of a calibration plot, from the samples with a known class.
#[doc(hidden)]
pub fn cohort_calibration(predictions: &Predictions, truth: &Truth) -> Vec<CalibrationBin> {
    probability_totals(predictions, truth).calibration.bins()
}

fn probability_totals(predictions: &Predictions, truth: &Truth) -> ProbabilityTotals {
    let (samples, classes) = (predictions.calls().len(), predictions.scores().columns().max(2));
    let mut totals = ProbabilityTotals::default();
    for (sample, class) in truth.classes.iter().take(samples).enumerate() {
        if let Some(class) = class.filter(|&class| class < classes) {
            totals.add(predictions, sample, class);
        }
    }
    totals
}
