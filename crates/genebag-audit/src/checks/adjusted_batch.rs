//! Batches that follow the class, where they are to be adjusted for.

use std::collections::BTreeMap;

use genebag_cohort::Column;
use genebag_core::{Labels, quoted};

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;

pub(super) const CHECK: Check = Check::new("adjusted-batch-follows-class", look);

/// A smaller share of the classes' difference is a fair price for losing a batch effect.
const TOLERATED_LOSS: f64 = 0.25;

fn look(data: &Data<'_>) -> Option<Finding> {
    let column = data.adjusted_batches()?;
    let loss = share_between_batches(column, data.labels);
    // With a batch for each sample or a sample without one, the run itself is refused.
    let is_refused = column.values().contains(&None) || column.levels().len() == data.labels.len();
    (loss > TOLERATED_LOSS && !is_refused).then(|| {
        let seen = format!(
            "the batches of column {} differ in their shares of the classes, so --adjust-batch \
             removes real signal too: about {:.0}% of the classes' difference",
            quoted(column.name()),
            100.0 * loss
        );
        let advice = "a poor result does not show that the classes are alike, and only batches \
                      that hold every class can settle it";
        Finding::new(seen, advice)
    })
}

/// The share of the classes' variance that lies between the batches. Centring the batches shrinks
/// the difference between two classes' means by just this share.
fn share_between_batches(column: &Column, labels: &Labels) -> f64 {
    let mut batches: BTreeMap<&Option<String>, Vec<usize>> = BTreeMap::new();
    for (batch, &class) in column.values().iter().zip(labels.classes()) {
        batches.entry(batch).or_insert_with(|| vec![0; labels.class_count()])[class] += 1;
    }
    let within: f64 = batches.values().map(|sizes| sum_of_squares(sizes)).sum();
    1.0 - within / sum_of_squares(&labels.class_sizes())
}

/// Of the classes' indicators around their means, among samples with these class sizes.
fn sum_of_squares(sizes: &[usize]) -> f64 {
    let total = sizes.iter().sum::<usize>() as f64;
    sizes.iter().map(|&size| size as f64 * (1.0 - size as f64 / total)).sum()
}
