use genebag_cohort::{
    Annotations, Column, DEFAULT_LABEL, LeftOut, Roles, check_data, check_has_classes,
};
use genebag_core::{Dataset, Note, check_memory};
use genebag_pipeline::{DecisionSettings, Error, Model, Predictions};

use super::appraisal::{cohort_subgroups, cohort_verdict};
use super::batches::known_batches;
use super::covariates;
use super::labels::{class_of, unknown_labels_warning, unscored_note};
use super::measures::{CohortMeasure, Truth, cohort_measures, recalls};
use super::pooled::pooled_labels;
use super::training_set::{self, TRAINING_SET_WARNING};
use crate::decisions::{prevalence_note, reached_note};
use crate::plan::subgroup_columns;
use crate::results::{Conclusion, Participants, Subgroup, failure_warning};

/// How to apply a model to a cohort.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Predicting {
    /// The columns of true classes and of groups. Without a `label`, the column of that name serves
    /// if there is one. A `positive` class must be the model's. A model that was trained with
    /// `adjust_batch` reads `batch`, or else the column that held its training batches. A model's
    /// covariates are found by their names, unless `covariates` lists others in their order.
    /// A paired model likewise reads `group`. Labels are pooled as they were in training.
    pub roles: Roles,
    /// Whether genes that the cohort lacks take their training means.
    pub fill_missing: bool,
    /// The positive class's share where the calls are used. Probabilities and predictive values are
    /// given for it. It changes no call.
    pub prevalence: Option<f64>,
    /// A call with at least this probability is confident.
    pub min_probability: Option<f64>,
    /// The samples that reading left out, for the report to count.
    #[doc(hidden)]
    pub left_out: Vec<LeftOut>,
}

impl Predicting {
    /// Refuses, before any data are read, what the model rules out.
    ///
    /// # Errors
    /// If the positive class or the covariates are not the model's, or a share is out of range.
    #[doc(hidden)]
    pub fn check(&self, model: &Model) -> Result<(), Error> {
        covariates::names(model, &self.roles.covariates)?;
        self.decision().check()?;
        match (&self.roles.positive, model.class_names()) {
            (None, _) => Ok(()),
            (Some(asked), classes @ [_, _]) if class_of(asked, classes) == Some(1) => Ok(()),
            (Some(asked), _) => Err(Error::Setting(format!(
                "the model fixes the positive class, and it is not {asked}; leave --positive out, or fit again with it"
            ))),
        }
    }

    fn decision(&self) -> DecisionSettings {
        DecisionSettings { prevalence: self.prevalence, min_probability: self.min_probability }
    }
}

/// What a model makes of a cohort. The samples keep their order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CohortPredictions {
    /// The calls, scores and probabilities.
    pub predictions: Predictions,
    /// The model's class for each sample's label, if the cohort has labels.
    pub truth: Option<Truth>,
    /// How well the labelled samples were predicted; empty if there are none.
    pub measures: Vec<CohortMeasure>,
    /// The same for each value of the roles' `by` and `batch`.
    pub subgroups: Vec<Subgroup>,
    /// `None` without labels, or if the model was trained on these samples.
    pub verdict: Option<Conclusion>,
    /// What there is to say about the cohort and the calls.
    pub notes: Vec<Note>,
    /// Who was left out and who took part, for the report.
    #[doc(hidden)]
    pub participants: Participants,
    pub(super) sample_ids: Vec<String>,
    pub(super) class_names: Vec<String>,
    /// As the cohort spells them, unless they were pooled.
    pub(super) labels: Option<Column>,
}

impl CohortPredictions {
    /// The samples' ids, in the order of the predictions.
    pub fn sample_ids(&self) -> &[String] {
        &self.sample_ids
    }
}

/// Calls a cohort's samples, and judges the calls by the labels that it has, as the command does.
///
/// `annotations` are in the order of the rows of `data`. Labels match classes in any letter case,
/// and `1.0` matches `1`.
///
/// # Errors
/// As [`Model::predict`], and for what a file would be refused for, such as a repeated id.
pub fn predict_cohort(
    model: &Model,
    data: &Dataset,
    annotations: &Annotations,
    settings: &Predicting,
) -> Result<CohortPredictions, Error> {
    settings.check(model)?;
    check_data(data, annotations, &settings.roles).map_err(Error::Cohort)?;
    let column = |name: &String| annotations.column(name);
    let paired_groups = model.paired_groups(data.sample_ids(), annotations, &settings.roles)?;
    let groups = settings.roles.group.as_ref().or(model.provenance().paired_by.as_ref());
    let groups = groups.map(column).transpose()?;
    let labels = settings.roles.label.as_ref().map(column).transpose()?;
    let labels = labels.or(annotations.column(DEFAULT_LABEL).ok());
    let pooled = labels.map(|it| pooled_labels(model, it, &settings.roles)).transpose()?;
    let (labels, pooling_notes) = pooled.unzip();
    let labels = labels.as_ref();
    if let Some(labels) = labels.filter(|labels| has_no_class(labels, model.class_names())) {
        check_has_classes(labels).map_err(Error::Cohort)?;
    }

    let by = subgroup_columns(annotations, &settings.roles, None)?;

    let need = model.prediction_memory(data.sample_ids().len(), data.gene_ids().len());
    // Its matrix products all run on the calling thread.
    check_memory("predicting", 1, |_| need)?;

    let classes = model.class_names();
    let batches = known_batches(model, data.sample_ids(), annotations, &settings.roles)?;
    let (columns, renamed) = covariates::columns(model, annotations, &settings.roles.covariates)?;
    let (predictions, mut notes) = match batches {
        Some(batches) => model.predict_in_batches(data, &batches, settings.fill_missing)?,
        None => model.predict_in_groups(data, &paired_groups, settings.fill_missing)?,
    };
    notes.extend(renamed);
    let mut predictions = model.add_covariates(predictions, &columns, &mut notes)?;
    if let [_, positive] = classes {
        let text = format!("scores and probabilities are for the positive class, {positive}");
        notes.push(Note::info(text).with_kind("positive-class"));
    }
    let (decision, unused) = settings.decision().for_classes(classes.len());
    predictions.decide(decision, &vec![model.calibrated_prevalence(); data.sample_ids().len()]);
    notes.extend(unused.or(decision.prevalence.map(|it| prevalence_note(it, &classes[1]))));
    if predictions.probabilities().is_none() {
        let text =
            "the probabilities are NA, because the model had too few samples to calibrate them";
        notes.push(Note::info(text).with_kind("no-probabilities"));
    }
    notes.extend(pooling_notes.into_iter().flatten());
    notes.extend(labels.and_then(|labels| unknown_labels_warning(labels, classes)));
    // A sheet of batches, groups or covariates alone has no column that might have held labels.
    let has_grouping = model.training_batches().is_some() || !paired_groups.is_empty();
    if annotations.columns().len() > columns.len() + usize::from(has_grouping) {
        notes.extend(unscored_note(labels, annotations, classes));
    }

    let truth = labels.map(|labels| Truth {
        classes: labels.values().iter().map(|label| class_of(label.as_deref()?, classes)).collect(),
        groups: groups.map_or(Vec::new(), |groups| groups.values().to_vec()),
        by,
    });
    let known = truth.as_ref().map(|truth| &truth.classes[..]);
    notes.extend(training_set::warning(model, data, annotations, groups, known));
    let measures = truth.as_ref().map(|truth| cohort_measures(&predictions, truth, classes));
    let measures = measures.unwrap_or_default();
    if let Some(point) = model.operating_point() {
        notes.extend(reached_note(point, recalls(&measures), "the labelled samples"));
    }
    let mut described = settings.roles.clone();
    described.covariates = columns.iter().map(|column| column.name().into()).collect();
    described.label = labels.map(|column| column.name().into());
    let subgroups =
        truth.as_ref().map_or(Vec::new(), |it| cohort_subgroups(&predictions, it, classes));
    notes.extend(failure_warning(&subgroups));
    if measures.is_empty() && !settings.roles.by.is_empty() {
        let text = "--by has no effect, since no sample has a known class";
        notes.push(Note::warning(text).with_kind("no-subgroups"));
    }
    let is_new = notes.iter().all(|note| note.kind() != TRAINING_SET_WARNING);
    Ok(CohortPredictions {
        verdict: cohort_verdict(&measures, &subgroups, classes.len()).filter(|_| is_new),
        subgroups,
        predictions,
        truth,
        measures,
        notes,
        participants: Participants::new(annotations, &described, settings.left_out.clone()),
        sample_ids: data.sample_ids().to_vec(),
        class_names: classes.to_vec(),
        labels: labels.cloned(),
    })
}

/// A few samples of a model's many classes may well all differ.
fn has_no_class(labels: &Column, classes: &[String]) -> bool {
    labels.levels().iter().all(|(label, _)| class_of(label, classes).is_none())
}
