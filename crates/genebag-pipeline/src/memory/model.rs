//! Training a model, saving and loading it, and applying it.

use genebag_core::Need;
use genebag_prep::Prep;

use super::learner::{has_kernel, vote_values};
use super::purposes::{BATCHES, COEFFICIENTS, MODEL_FILE, NEW_SAMPLES, VECTORS, WEIGHTS};
use super::split::{split, widest};
use super::steps::Sizes;
use crate::Method;

/// The room that one number of a model takes while it is saved: the model, its stored form, and
/// some 22 characters in a text that grows by doubling.
const SAVED: f64 = 9.0;
/// The same while it is gathered from the batches.
const GATHERED: f64 = 3.0;
/// A gene's id and its statistics, in numbers.
const NUMBERS_PER_GENE: f64 = 12.0;

impl Method {
    /// What it takes to train a model of this method on all samples, and to save it.
    #[doc(hidden)]
    pub fn model_memory(&self, prep: &Prep, sizes: Sizes) -> Need {
        let given = widest(self, sizes);
        let components = self.reduction.map(|reduction| reduction.most_components(given));
        let most_genes = self.gene_sets.path.most_genes as f64;
        let features = components.unwrap_or(given.features.min(most_genes));
        let loadings = components.unwrap_or(0.0) * given.features;
        let members = (self.bags + 1) as f64 * sizes.problems();
        // A row of weights has a bias and the three words of its list.
        let numbers = if has_kernel(self) {
            Need::values(members * (sizes.train + 4.0)).of(&COEFFICIENTS)
                + Need::values(loadings + sizes.train * (features + 3.0)).of(&VECTORS)
        } else {
            Need::values(members * (features + 4.0)).of(&WEIGHTS)
                + Need::values(loadings).of(&VECTORS)
        };
        let batches = if self.adjusts_batch() { sizes.batches } else { 0.0 };
        let genes = Need::values(NUMBERS_PER_GENE * sizes.features)
            + Need::values(2.0 * batches * sizes.features).of(&BATCHES);

        let training = split(std::slice::from_ref(self), prep, sizes, |_, _| true);
        // The record of what the cohort is like may take a floor, whatever the prep.
        let describing =
            sizes.prepared_with(false) + Need::values(sizes.train * sizes.features / 2.0);
        (training + genes + numbers * GATHERED).max(describing).max((numbers + genes) * SAVED)
    }
}

/// What reading the text of a model file takes beside that text.
pub fn loading_memory(text: &str) -> Need {
    let count = |mark: u8| text.bytes().filter(|&byte| byte == mark).count() as f64;
    // The lists as they are read, their checksum's encoding, and the model, which all grow by doubling.
    Need::values(5.0 * count(b',') + 10.0 * count(b'[') + 8.0 * count(b'"')).of(&MODEL_FILE)
}

impl Sizes {
    /// Scoring the test samples by a saved model. It has so many members and `selected` genes, and
    /// with a kernel its training samples may all be support vectors.
    pub(crate) fn prediction_memory(self, model: &ModelSizes) -> Need {
        let (new, selected) = (Self { train: 0.0, ..self }, model.selected as f64);
        // The selected values, and what each stage of a reduction makes of them.
        let features = self.test * selected * if model.reduces { 2.0 } else { 1.0 };
        let kernel = if model.has_kernel { self.train * (selected + 2.0 * self.test) } else { 0.0 };
        let scores = self.test * self.problems() * (model.members as f64 + vote_values());
        let blocks = new.with_features(selected.max(self.train)).blocks();
        // Sorting steps copy the values once for each, and free the copy before.
        let prepared =
            new.prepared_with(model.sorting_steps > 0) * model.sorting_steps.clamp(1, 2) as f64;
        let tables = self.test * (200.0 + 16.0 * self.problems());
        let matching = Need::values(40.0 * self.features);
        matching
            + (prepared + Need::values(features + kernel + scores + blocks + tables))
                .of(&NEW_SAMPLES)
    }
}

/// What decides the memory of a saved model's predictions.
pub(crate) struct ModelSizes {
    pub(crate) selected: usize,
    pub(crate) members: usize,
    pub(crate) reduces: bool,
    pub(crate) has_kernel: bool,
    pub(crate) sorting_steps: usize,
}
