//! What the sections of the page draw on.

use genebag_core::Note;
use genebag_metrics::{Interval, Metric};
use genebag_pipeline::{Model, Predictions};
use genebag_study::{
    CohortMeasure, Participants, Subgroup, TRAINING_SET_WARNING, Truth, cohort_measures,
    cohort_subgroups,
};

use crate::Error;
use crate::participants::Samples;

pub(super) struct Cohort<'a> {
    pub(super) model: &'a Model,
    pub(super) ids: &'a [String],
    pub(super) names: &'a [String],
    pub(super) predictions: &'a Predictions,
    pub(super) truth: &'a Truth,
    pub(super) notes: &'a [Note],
    pub(super) participants: &'a Participants,
    /// Empty if no sample has a known class.
    pub(super) measures: Vec<CohortMeasure>,
    pub(super) subgroups: Vec<Subgroup>,
}

impl<'a> Cohort<'a> {
    pub(super) fn new(
        model: &'a Model,
        (ids, participants): (&'a [String], &'a Participants),
        predictions: &'a Predictions,
        truth: &'a Truth,
        notes: &'a [Note],
    ) -> Result<Self, Error> {
        let (samples, names) = (predictions.calls().len(), model.class_names());
        let is_foreign = |&class: &usize| class >= names.len();
        if ids.len() != samples {
            return Err(Error::Mismatch("sample ids"));
        } else if predictions.scores().columns().max(2) != names.len() {
            return Err(Error::Mismatch("model's classes"));
        } else if truth.classes.len() != samples || truth.classes.iter().flatten().any(is_foreign) {
            return Err(Error::Mismatch("true classes"));
        } else if samples == 0 {
            return Err(Error::Empty("samples"));
        }
        let measures = cohort_measures(predictions, truth, names);
        let subgroups = cohort_subgroups(predictions, truth, names);
        Ok(Self { model, ids, names, predictions, truth, notes, participants, measures, subgroups })
    }

    /// The samples whose class is known, with that class.
    pub(super) fn labelled(&self) -> impl Iterator<Item = (usize, usize)> {
        self.truth.classes.iter().enumerate().filter_map(|(sample, &class)| Some((sample, class?)))
    }

    /// The number of samples that are known to be of each class.
    pub(super) fn class_sizes(&self) -> Vec<usize> {
        let mut sizes = vec![0; self.names.len()];
        self.labelled().for_each(|(_, class)| sizes[class] += 1);
        sizes
    }

    pub(super) fn is_training_set(&self) -> bool {
        self.notes.iter().any(|note| note.kind() == TRAINING_SET_WARNING)
    }

    /// Whether there are labelled samples that the model has not seen.
    pub(super) fn is_validation(&self) -> bool {
        !self.measures.is_empty() && !self.is_training_set()
    }

    pub(super) fn measure(&self, metric: Metric) -> Option<&CohortMeasure> {
        self.measures.iter().find(|row| row.metric == metric.name)
    }

    pub(super) fn value(&self, metric: Metric) -> Option<f64> {
        self.measure(metric)?.value.ok()
    }

    pub(super) fn estimate(&self, metric: Metric) -> Option<(f64, Option<Interval>)> {
        Some((self.value(metric)?, self.measure(metric)?.interval))
    }

    pub(super) fn samples(&self) -> Samples<'_> {
        let classes = self.truth.classes.clone();
        Samples { participants: self.participants, classes, class_names: self.names }
    }
}
