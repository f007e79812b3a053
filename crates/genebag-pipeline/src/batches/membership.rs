//! Which samples of a fold belong to which batch.

use std::collections::HashMap;

use crate::mixture::FEWEST_TO_ADAPT;

/// One batch's samples, as places on the two sides of a fold.
pub(crate) struct Batch<'a> {
    pub(crate) name: &'a str,
    pub(crate) train: Vec<usize>,
    pub(crate) test: Vec<usize>,
}

impl Batch<'_> {
    /// Whether it has no training sample, and enough test samples to be standardised by those.
    pub(crate) fn stands_alone(&self) -> bool {
        self.train.is_empty() && self.test.len() >= FEWEST_TO_ADAPT
    }
}

/// In the order of their first samples, so that no sum depends on what the batches are called.
pub(crate) fn by_batch<'a>(train: &[Option<&'a str>], test: &[Option<&'a str>]) -> Vec<Batch<'a>> {
    let (mut batches, mut places) = (Vec::new(), HashMap::new());
    for (sample, cell) in train.iter().chain(test).enumerate() {
        let name = cell.unwrap_or_default();
        let place = *places.entry(name).or_insert(batches.len());
        if place == batches.len() {
            batches.push(Batch { name, train: Vec::new(), test: Vec::new() });
        }
        match sample.checked_sub(train.len()) {
            None => batches[place].train.push(sample),
            Some(tested) => batches[place].test.push(tested),
        }
    }
    batches
}
