//! Calls for samples of the batches that a model knows.

use genebag_core::{Dataset, Error as Shape, Note};

use super::batches::KnownBatches;
use super::fitted::Model;
use crate::{Error, Predictions};

impl Model {
    /// If it was trained with `adjust_batch`: the column of batches, and each one's name and size.
    #[doc(hidden)]
    pub fn training_batches(&self) -> Option<(&str, Vec<(&str, usize)>)> {
        let KnownBatches { column, batches } = self.batches.as_ref()?;
        Some((column, batches.iter().map(|batch| (&*batch.name, batch.size)).collect()))
    }

    /// As [`Self::predict`] or, with `fill`, [`Self::predict_filling`], given each sample's place
    /// among the [`Self::training_batches`].
    ///
    /// # Errors
    /// Also if a sample is in none of them.
    #[doc(hidden)]
    pub fn predict_in_batches(
        &self,
        data: &Dataset,
        of_samples: &[usize],
        fill: bool,
    ) -> Result<(Predictions, Vec<Note>), Error> {
        let known = self.batches.as_ref().ok_or(Error::setting("the model knows no batches"))?;
        Shape::check_size("batches", data.sample_ids().len(), of_samples.len())?;
        self.predict_aligned(data, fill, &known.divide(of_samples)?, &[])
    }
}
