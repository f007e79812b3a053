//! Entry points for bare values and labels. They forward to the engine, which never calls them.

use genebag_core::{Dataset, Labels, Note, Samples, Seed, Stop};
use genebag_cv::Split;

use crate::columns::RoleColumns;
use crate::fold::{SampleSet, TrainingSet};
use crate::{Error, MethodOutcome, Model, Pipeline, Training};

impl Pipeline {
    /// Fits every method on the training side of a split, and predicts its test side.
    ///
    /// `number` counts the splits of a run from 0, and with `seed` names the draws. The samples
    /// keep the caller's order, which the draws depend on.
    ///
    /// # Errors
    /// If the values do not suit a step, or a class has no training sample.
    pub fn evaluate(
        &self,
        values: &dyn Samples,
        labels: &Labels,
        split: &Split,
        seed: Seed,
        number: usize,
    ) -> Result<Vec<MethodOutcome>, Error> {
        let never = Stop::new();
        let everyone = TrainingSet::new(SampleSet::bare(values), labels, seed, &never)?;
        self.fit_and_predict(&everyone, &self.prep, split, number)
    }
}

impl Model {
    /// As [`Self::train`], for samples in the caller's order, which the draws depend on.
    ///
    /// # Errors
    /// If a setting is not valid, or the data do not suit it.
    pub fn fit(
        data: Dataset,
        labels: &Labels,
        class_names: &[String],
        training: &Training,
    ) -> Result<(Self, Vec<Note>), Error> {
        Self::learn(data, RoleColumns::default(), labels, class_names, training, &Stop::new())
    }
}
