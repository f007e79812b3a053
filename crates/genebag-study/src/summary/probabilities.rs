//! How well the probabilities of one result match the true classes.

use genebag_metrics::{Calibration, ClassErrors};
use genebag_pipeline::Predictions;

/// What the metrics of probabilities need, gathered sample by sample.
#[derive(Clone, Default)]
pub(crate) struct ProbabilityTotals {
    /// Of the positive class or, beyond two classes, of the call.
    pub(crate) calibration: Calibration,
    /// Empty unless every class has a probability.
    pub(crate) class_errors: ClassErrors,
}

impl ProbabilityTotals {
    /// Takes in one of the predictions' samples, whose class is `truth`.
    pub(crate) fn add(&mut self, predictions: &Predictions, sample: usize, truth: usize) {
        if let Some(probabilities) = predictions.probabilities() {
            let has_two_classes = predictions.scores().columns() == 1;
            let event = if has_two_classes { 1 } else { predictions.calls()[sample] };
            self.calibration.weigh_to(predictions.decision().prevalence);
            self.calibration.add(probabilities[sample], truth == event);
        }
        if let Some(probabilities) = predictions.class_probabilities() {
            self.class_errors.add(probabilities.row(sample), truth);
        }
    }
}
