//! A cohort that a model meets. Its labels serve to resample it and to score the calls.

use anyhow::{Context, ensure};
use genebag_core::{Dataset, Samples, Seed};
use genebag_metrics::Confusion;
use genebag_pipeline::{Adapting, Model};
use genebag_study::ProfileSettings;

pub(super) struct NewCohort {
    data: Dataset,
    class_names: Vec<String>,
    /// Samples without a class are adapted to, and not scored.
    classes: Vec<Option<usize>>,
}

impl NewCohort {
    pub(super) fn read(profile: &ProfileSettings) -> anyhow::Result<Self> {
        let contents = profile.source()?.read()?;
        let labels = contents.label_column().context("a cohort has no labels")?.values().to_vec();
        let data = contents.dataset().clone();
        let class_names = contents.into_cohort()?.class_names;
        let class_of = |label| class_names.iter().position(|name| Some(name) == label);
        let classes = labels.iter().map(|label| class_of(label.as_ref())).collect();
        Ok(Self { data, class_names, classes })
    }

    /// As many samples, drawn with replacement within each class, of which `share` are positive.
    pub(super) fn resampled(&self, share: f64, seed: Seed) -> anyhow::Result<Self> {
        let size = self.classes.len();
        let positives = (share * size as f64).round() as usize;
        let (mut draws, mut rows) = (seed.draws(), Vec::new());
        for (class, count) in [(0, size - positives), (1, positives)] {
            let members: Vec<usize> =
                (0..size).filter(|&row| self.classes[row] == Some(class)).collect();
            rows.extend((0..count).map(|_| members[draws.below(members.len())]));
        }
        let ids: Vec<String> = (0..size).map(|row| row.to_string()).collect();
        let values = self.data.values().pick_samples(&rows)?.to_matrix();
        Ok(Self {
            data: Dataset::new(ids, self.data.gene_ids().to_vec(), values)?,
            class_names: self.class_names.clone(),
            classes: rows.iter().map(|&row| self.classes[row]).collect(),
        })
    }

    /// The balanced accuracy of a model as it is.
    pub(super) fn accuracy(&self, model: &Model) -> anyhow::Result<f64> {
        ensure!(model.class_names() == self.class_names, "two cohorts differ in their classes");
        let (predictions, _) = model.predict(&self.data)?;
        let mut confusion = Confusion::new(self.class_names.len());
        for (class, &call) in self.classes.iter().zip(predictions.calls()) {
            if let Some(class) = *class {
                confusion.add(class, call);
            }
        }
        Ok(confusion.balanced_accuracy()?)
    }

    pub(super) fn accuracy_when_adapted(
        &self,
        model: &Model,
        prevalence: Option<f64>,
    ) -> anyhow::Result<f64> {
        let mut settings = Adapting::default();
        settings.prevalence = prevalence;
        self.accuracy(&model.adapt(&self.data, &settings)?.0)
    }
}
