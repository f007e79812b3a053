//! The one table of metrics. To add a metric, add a row to `ROWS`. It needs a constant only if
//! other code picks it out.

use super::definition::{Metric, Unit};
use super::formula::{EffectiveSize, Formula};
use crate::{Calibration, ClassErrors, Confusion};

const ZERO_TO_ONE: (f64, f64) = (0.0, 1.0);
const MINUS_ONE_TO_ONE: (f64, f64) = (-1.0, 1.0);
const UNBOUNDED: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);

const ROWS: &[Metric] = &[
    Metric {
        name: "success",
        title: "Success",
        meaning: "Share of calls that are right",
        unit: Unit::Rate,
        range: ZERO_TO_ONE,
        interval: Some(EffectiveSize::All),
        formula: Formula::Calls(Confusion::success),
        in_predict: true,
    },
    Metric {
        name: "balanced_accuracy",
        title: "Balanced accuracy",
        meaning: "Success if all classes were equally common",
        unit: Unit::Rate,
        range: ZERO_TO_ONE,
        interval: Some(EffectiveSize::Balanced),
        formula: Formula::Calls(Confusion::balanced_accuracy),
        in_predict: true,
    },
    Metric {
        name: "sensitivity",
        title: "Sensitivity",
        meaning: "Share of the CLASS samples that are called right",
        unit: Unit::Rate,
        range: ZERO_TO_ONE,
        interval: Some(EffectiveSize::OwnClass),
        formula: Formula::OneClass(1, Confusion::recall),
        in_predict: true,
    },
    Metric {
        name: "specificity",
        title: "Specificity",
        meaning: "Share of the CLASS samples that are called right",
        unit: Unit::Rate,
        range: ZERO_TO_ONE,
        interval: Some(EffectiveSize::OwnClass),
        formula: Formula::OneClass(0, Confusion::recall),
        in_predict: true,
    },
    Metric {
        name: "sensitivity:CLASS",
        title: "Sensitivity for CLASS",
        meaning: "Share of the CLASS samples that are called right",
        unit: Unit::Rate,
        range: ZERO_TO_ONE,
        interval: Some(EffectiveSize::OwnClass),
        formula: Formula::EachClass(Confusion::recall),
        in_predict: true,
    },
    Metric {
        name: "mcc",
        title: "Matthews correlation",
        meaning: "Calls against classes: 0 is chance, 1 is perfect",
        unit: Unit::Number,
        range: MINUS_ONE_TO_ONE,
        interval: None,
        formula: Formula::Calls(Confusion::mcc),
        in_predict: true,
    },
    Metric {
        name: "majority_success",
        title: "Baseline",
        meaning: "Success of always calling the largest class",
        unit: Unit::Rate,
        range: ZERO_TO_ONE,
        interval: None,
        formula: Formula::Calls(Confusion::majority_success),
        in_predict: true,
    },
    Metric {
        name: "auc",
        title: "AUC",
        meaning: "How well scores rank the samples: 0.5 is chance",
        unit: Unit::Number,
        range: ZERO_TO_ONE,
        interval: Some(EffectiveSize::Pairs),
        formula: Formula::Scores(|scored| scored.separation.auc),
        in_predict: true,
    },
    Metric {
        name: "extremal_margin",
        title: "Extremal margin",
        meaning: "Gap between the classes' closest scores; below 0 they overlap",
        unit: Unit::Number,
        range: MINUS_ONE_TO_ONE,
        interval: None,
        formula: Formula::Scores(|scored| scored.separation.extremal_margin),
        in_predict: true,
    },
    Metric {
        name: "median_margin",
        title: "Median margin",
        meaning: "Gap between the classes' median scores, over the range",
        unit: Unit::Number,
        range: MINUS_ONE_TO_ONE,
        interval: None,
        formula: Formula::Scores(|scored| scored.separation.median_margin),
        in_predict: true,
    },
    Metric {
        name: "gene_stability",
        title: "Gene stability",
        meaning: "How alike the splits' gene lists are: 0 is chance, 1 is identical",
        unit: Unit::Number,
        range: MINUS_ONE_TO_ONE,
        interval: None,
        formula: Formula::Supplied,
        in_predict: false,
    },
    Metric {
        name: "gene_count",
        title: "Genes chosen",
        meaning: "Mean of what inner cross-validation chose",
        unit: Unit::Count,
        range: UNBOUNDED,
        interval: None,
        formula: Formula::Supplied,
        in_predict: false,
    },
    Metric {
        name: "log10_c",
        title: "log10 of the chosen C",
        meaning: "Mean of what inner cross-validation chose",
        unit: Unit::Number,
        range: UNBOUNDED,
        interval: None,
        formula: Formula::Supplied,
        in_predict: false,
    },
    Metric {
        name: "brier",
        title: "Brier score",
        meaning: "Mean squared error of the probabilities; 0 is perfect",
        unit: Unit::Number,
        range: ZERO_TO_ONE,
        interval: None,
        formula: Formula::Probabilities(Calibration::brier),
        in_predict: true,
    },
    Metric {
        name: "calibration_error",
        title: "Calibration error",
        meaning: "Mean gap between probability and observed share",
        unit: Unit::Number,
        range: ZERO_TO_ONE,
        interval: None,
        formula: Formula::Probabilities(Calibration::error),
        in_predict: false,
    },
    Metric {
        name: "multiclass_brier",
        title: "Brier score of all classes",
        meaning: "Squared errors of all classes' probabilities, summed; 0 is perfect",
        unit: Unit::Number,
        range: (0.0, 2.0),
        interval: None,
        formula: Formula::ClassProbabilities(ClassErrors::brier),
        in_predict: true,
    },
    Metric {
        name: "success_632plus",
        title: "Success, .632+ estimate",
        meaning: "Corrected for the bootstrap's smaller training sets",
        unit: Unit::Rate,
        range: ZERO_TO_ONE,
        interval: Some(EffectiveSize::All),
        formula: Formula::Supplied,
        in_predict: false,
    },
    Metric {
        name: "ppv",
        title: "Positive predictive value",
        meaning: "Share of the positive calls that are right",
        unit: Unit::Rate,
        range: ZERO_TO_ONE,
        interval: None,
        formula: Formula::Supplied,
        in_predict: false,
    },
    Metric {
        name: "npv",
        title: "Negative predictive value",
        meaning: "Share of the negative calls that are right",
        unit: Unit::Rate,
        range: ZERO_TO_ONE,
        interval: None,
        formula: Formula::Supplied,
        in_predict: false,
    },
    Metric {
        name: "calibration_slope",
        title: "Calibration slope",
        meaning: "1 is ideal; below 1 the probabilities are too extreme",
        unit: Unit::Number,
        range: UNBOUNDED,
        interval: None,
        formula: Formula::Supplied,
        in_predict: false,
    },
    Metric {
        name: "calibration_intercept",
        title: "Calibration intercept",
        meaning: "0 is ideal; below 0 the probabilities are too high",
        unit: Unit::Number,
        range: UNBOUNDED,
        interval: None,
        formula: Formula::Supplied,
        in_predict: false,
    },
    Metric {
        name: "share_confident",
        title: "Share of confident calls",
        meaning: "Calls whose probability reaches the minimum",
        unit: Unit::Rate,
        range: ZERO_TO_ONE,
        interval: None,
        formula: Formula::Supplied,
        in_predict: false,
    },
    Metric {
        name: "success_confident",
        title: "Success of confident calls",
        meaning: "Share of those calls that are right",
        unit: Unit::Rate,
        range: ZERO_TO_ONE,
        interval: None,
        formula: Formula::Supplied,
        in_predict: false,
    },
    Metric {
        name: "batch_alone",
        title: "Batch alone",
        meaning: "Balanced accuracy of calling each sample by its batch, without any gene",
        unit: Unit::Rate,
        range: ZERO_TO_ONE,
        interval: Some(EffectiveSize::Balanced),
        formula: Formula::Supplied,
        in_predict: false,
    },
    Metric {
        name: "auc_within_batch",
        title: "AUC within batches",
        meaning: "How well scores rank the samples of one batch: 0.5 is chance",
        unit: Unit::Number,
        range: ZERO_TO_ONE,
        interval: Some(EffectiveSize::Pairs),
        formula: Formula::Supplied,
        in_predict: false,
    },
];

impl Metric {
    /// Every metric, in the order of summary.tsv. Later releases may add to it anywhere.
    pub const ALL: &[Self] = ROWS;

    /// The share of calls that are right, also known as accuracy.
    pub const SUCCESS: Self = row("success");
    /// The mean of the classes' recalls.
    pub const BALANCED_ACCURACY: Self = row("balanced_accuracy");
    /// The recall of the positive class.
    pub const SENSITIVITY: Self = row("sensitivity");
    /// The recall of the negative class.
    pub const SPECIFICITY: Self = row("specificity");
    /// The recall of each class, where there are more than two.
    pub const CLASS_SENSITIVITY: Self = row("sensitivity:CLASS");
    /// Matthews' correlation coefficient.
    pub const MCC: Self = row("mcc");
    /// The success of always calling the largest class.
    pub const MAJORITY_SUCCESS: Self = row("majority_success");
    /// The area under the ROC curve.
    pub const AUC: Self = row("auc");
    /// The gap between the classes' closest scores.
    pub const EXTREMAL_MARGIN: Self = row("extremal_margin");
    /// The gap between the classes' median scores.
    pub const MEDIAN_MARGIN: Self = row("median_margin");
    /// Nogueira's index of the splits' gene lists.
    pub const GENE_STABILITY: Self = row("gene_stability");
    /// The number of genes that tuning chose.
    pub const GENE_COUNT: Self = row("gene_count");
    /// The logarithm of the cost that tuning chose.
    pub const LOG10_C: Self = row("log10_c");
    /// The mean squared error of the probabilities.
    pub const BRIER: Self = row("brier");
    /// The expected calibration error.
    pub const CALIBRATION_ERROR: Self = row("calibration_error");
    /// Beyond two classes, the mean over the samples of all classes' summed squared errors.
    pub const MULTICLASS_BRIER: Self = row("multiclass_brier");
    /// Efron and Tibshirani's .632+ estimate of the success.
    pub const SUCCESS_632_PLUS: Self = row("success_632plus");
    /// The share of the positive calls that are right.
    pub const PPV: Self = row("ppv");
    /// The share of the negative calls that are right.
    pub const NPV: Self = row("npv");
    /// The slope of the outcomes' logistic regression on the probabilities' log odds.
    pub const CALIBRATION_SLOPE: Self = row("calibration_slope");
    /// That regression's intercept if its slope is fixed at 1.
    pub const CALIBRATION_INTERCEPT: Self = row("calibration_intercept");
    /// The share of the calls that reach a minimum probability.
    pub const SHARE_CONFIDENT: Self = row("share_confident");
    /// The share of those calls that are right.
    pub const SUCCESS_CONFIDENT: Self = row("success_confident");
    /// The balanced accuracy of calling the class that is most over-represented in a sample's batch.
    pub const BATCH_ALONE: Self = row("batch_alone");
    /// The AUC of the pairs of test samples that share a batch.
    pub const AUC_WITHIN_BATCH: Self = row("auc_within_batch");

    /// The metric with this name in the tables, such as `auc` or `sensitivity:AML`.
    pub fn named(name: &str) -> Option<Self> {
        ROWS.iter().find(|metric| metric.name == name || metric.class_in(name).is_some()).copied()
    }
}

/// Runs while compiling, so a constant without a row does not build.
const fn row(name: &str) -> Metric {
    let mut index = 0;
    // `==` on text is not yet allowed in a constant.
    while !ROWS[index].name.eq_ignore_ascii_case(name) {
        index += 1;
    }
    ROWS[index]
}
