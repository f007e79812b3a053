//! Whether some samples are the very ones that a model was trained on.

use genebag_cohort::Cohort;
use genebag_core::{Dataset, SampleSubset};

use super::alignment::Alignment;
use super::fitted::Model;
use crate::data_hash;

impl Model {
    /// The number of training samples.
    #[doc(hidden)]
    pub fn training_size(&self) -> usize {
        self.record.class_sizes.iter().fold(0, |sum, &size| size.saturating_add(sum))
    }

    /// Whether a cohort has the hash of the training data: their ids, values, classes and groups.
    #[doc(hidden)]
    pub fn has_hash_of(&self, cohort: &Cohort) -> bool {
        data_hash(&cohort.dataset, &cohort.labels, &cohort.class_names) == self.record.data_sha256
    }

    /// Whether these rows have the statistics that the model keeps of its training set. That needs
    /// no labels, and holds under other ids and in any order of the samples and the genes.
    ///
    /// `None` if the model has so few genes, or such coarse values, that other samples could share
    /// them by chance.
    #[doc(hidden)]
    pub fn has_statistics_of(&self, data: &Dataset, rows: &[usize]) -> Option<bool> {
        let (data, _) = self.conform(data, true).ok()?;
        let aligned = Alignment::new(&self.gene_ids, &data);
        let training = self.adapted.as_ref().map_or(&self.shift, |it| &it.trained_shift);
        training.was_fitted_on(&SampleSubset::new(&aligned, rows).ok()?)
    }
}
