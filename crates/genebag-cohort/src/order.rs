//! Puts the samples in the order of their ids, so that no result depends on how they came.

use genebag_core::{Dataset, Matrix};

use crate::column::Column;

/// The positions of the labelled samples in the byte order of their ids, and those of the others.
pub(crate) fn labelled_and_unlabelled(label: &Column, ids: &[String]) -> (Vec<usize>, Vec<usize>) {
    let (mut labelled, unlabelled): (Vec<usize>, Vec<usize>) =
        (0..ids.len()).partition(|&sample| label.values()[sample].is_some());
    labelled.sort_unstable_by_key(|&sample| &ids[sample]);
    (labelled, unlabelled)
}

/// Moves the rows in place, cycle by cycle, and cuts off the `dropped` ones.
pub(crate) fn reordered(
    dataset: Dataset,
    order: &[usize],
    dropped: &[usize],
) -> Result<Dataset, genebag_core::Error> {
    let (mut sample_ids, gene_ids, matrix) = dataset.into_parts();
    let (mut values, width) = (matrix.into_vec(), gene_ids.len());
    let mut origins = [order, dropped].concat();
    for first in 0..origins.len() {
        let mut place = first;
        loop {
            let origin = std::mem::replace(&mut origins[place], place);
            if origin == first {
                break;
            }
            let (before, after) = values.split_at_mut(place.max(origin) * width);
            before[place.min(origin) * width..][..width].swap_with_slice(&mut after[..width]);
            sample_ids.swap(place, origin);
            place = origin;
        }
    }
    sample_ids.truncate(order.len());
    values.truncate(order.len() * width);
    values.shrink_to_fit();
    Dataset::new(sample_ids, gene_ids, Matrix::new(order.len(), width, values)?)
}
