//! What to say of batches that are tested without a training sample of their own.

use std::collections::BTreeSet;

use genebag_core::{Note, some_quoted};
use genebag_cv::Split;

use super::membership::by_batch;
use crate::mixture::FEWEST_TO_ADAPT;

/// What `adjust_batch` does with such batches in these splits, given each sample's batch.
pub fn new_batch_notes(batches: &[Option<String>], splits: &[Split], classes: usize) -> Vec<Note> {
    let cells = |side: &[usize]| Vec::from_iter(side.iter().map(|&at| batches[at].as_deref()));
    let (mut adapted, mut too_small) = (BTreeSet::new(), BTreeSet::new());
    for split in splits {
        for batch in by_batch(&cells(split.train()), &cells(split.test())) {
            if batch.stands_alone() {
                adapted.insert(batch.name);
            } else if batch.train.is_empty() {
                too_small.insert(batch.name);
            }
        }
    }

    let mut notes = Vec::new();
    if !adapted.is_empty() {
        let assumed = match classes {
            2 => "that it holds both classes",
            _ => "that it holds the classes in the training shares",
        };
        let text = format!(
            "a batch that is tested with no training sample is adapted to, by its own values and \
             without its labels: {}. That assumes {assumed}",
            some_quoted(adapted)
        );
        notes.push(Note::info(text).with_kind("adapted-batches"));
    }
    if !too_small.is_empty() {
        let text = format!(
            "a batch that is tested with no training sample, on fewer than {FEWEST_TO_ADAPT} \
             samples, takes the means and deviations of all training samples, and so keeps its \
             shift: {}",
            some_quoted(too_small)
        );
        notes.push(Note::info(text).with_kind("unadjusted-batches"));
    }
    notes
}
