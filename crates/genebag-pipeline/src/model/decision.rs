//! What a model's threshold aims at, and which prevalence its probabilities assume.

use super::fitted::Model;
use crate::OperatingPoint;
use crate::mixture::ADAPTED_PREVALENCE;

impl Model {
    /// What its threshold aims at, unless adapting has replaced it or there were no inner folds.
    #[doc(hidden)]
    pub fn operating_point(&self) -> Option<OperatingPoint> {
        let is_moved = !self.thresholds.is_empty() || self.clinical.is_some();
        self.record.method.operating_point().filter(|_| is_moved && self.adapted.is_none())
    }

    /// Of two classes, the positive one's share at which its probabilities hold.
    #[doc(hidden)]
    pub fn calibrated_prevalence(&self) -> f64 {
        // A regression on covariates keeps its intercept when the genes are adapted.
        let is_centred = self.adapted.is_some() && self.clinical.is_none();
        if is_centred { ADAPTED_PREVALENCE } else { self.training_shares()[1] }
    }

    /// One for each class. The record has no checksum, and equal shares stand in for a damaged one.
    pub(super) fn training_shares(&self) -> Vec<f64> {
        let (sizes, classes) = (&self.record.class_sizes, self.class_names.len());
        if sizes.len() != classes || sizes.contains(&0) {
            return vec![1.0 / classes as f64; classes];
        }
        sizes.iter().map(|&size| size as f64 / self.training_size() as f64).collect()
    }
}
