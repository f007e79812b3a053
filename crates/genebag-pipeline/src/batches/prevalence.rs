//! Which prevalence the probabilities of a split's test samples assume.

use genebag_core::Labels;
use genebag_cv::Split;

use super::membership::by_batch;
use crate::mixture::ADAPTED_PREVALENCE;

/// For each test sample, the positive class's share at which its probability holds. That is its
/// share in training, except in those of the `centred` batches that are adapted to.
pub fn calibrated_prevalences(
    labels: &Labels,
    split: &Split,
    centred: Option<&[Option<String>]>,
) -> Vec<f64> {
    let positives = split.train().iter().filter(|&&sample| labels.classes()[sample] == 1).count();
    let mut shares = vec![positives as f64 / split.train().len() as f64; split.test().len()];
    if let Some(batches) = centred {
        let cells = |side: &[usize]| Vec::from_iter(side.iter().map(|&at| batches[at].as_deref()));
        for batch in by_batch(&cells(split.train()), &cells(split.test())) {
            if batch.stands_alone() {
                batch.test.iter().for_each(|&at| shares[at] = ADAPTED_PREVALENCE);
            }
        }
    }
    shares
}
