//! Entry points for bare values and labels. They forward to the engine, which never calls them.

use genebag_core::{Dataset, Labels, Matrix, Note, Samples, Seed, Stop, list_some};
use genebag_cv::Split;
use genebag_prep::{Prep, Scale};

use crate::clinical::Covariates;
use crate::columns::RoleColumns;
use crate::folds::{SampleSet, TrainingSet};
use crate::input::{parse_or_pick, ranks_for, reads_prep};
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
        let ranks = ranks_for(self.methods(), values, &never)?;
        let samples = SampleSet::bare(values, ranks.as_ref(), reads_prep(self.methods()));
        let everyone = TrainingSet::new(samples, labels, seed, &never)?;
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
        let columns = (RoleColumns::default(), &Covariates::default());
        let (model, mut notes) =
            Self::learn(data, columns, labels, class_names, training, &Stop::new())?;
        let (ids, selected) = (model.gene_ids(), model.selected_genes());
        if selected.len() < model.prepared_gene_count() {
            notes.extend(control_probe_warning(selected.iter().map(|&gene| &ids[gene])));
        }
        Ok((model, notes))
    }
}

/// Parses prep steps. `auto` picks them from the values, and a note says what it picked.
///
/// # Errors
/// If the steps do not parse.
pub fn choose_prep(steps: &str, values: &Matrix) -> Result<(Prep, Option<Note>), Error> {
    parse_or_pick(steps, values.columns(), || Scale::of(values))
}

/// A warning if any of these selected genes is a control probe or a spike-in.
pub fn control_probe_warning<'a>(selected: impl IntoIterator<Item = &'a String>) -> Option<Note> {
    let is_control = |id: &&String| {
        id.get(..5).is_some_and(|start| {
            ["AFFX-", "ERCC-"].iter().any(|control| start.eq_ignore_ascii_case(control))
        })
    };
    let mut controls: Vec<&String> = selected.into_iter().filter(is_control).collect();
    controls.sort_unstable();
    controls.dedup();
    (!controls.is_empty()).then(|| {
        Note::warning(format!(
            "control probes are among the selected genes: {}. The classes may differ in how they were handled; \
             leave the probes out with --exclude 'AFFX-*' --exclude 'ERCC-*'",
            list_some(controls)
        )).with_kind("control-probes")
    })
}
