//! The page of a model's calls for a new cohort.

mod accuracy;
mod answer;
mod calls;
mod class_probabilities;
mod cohort;
mod manuscript;

use genebag_core::Note;
use genebag_pipeline::{Model, Predictions};
use genebag_study::{CohortPredictions, Participants, Truth, cohort_decisions};

use crate::checklist::{self, Facts};
use crate::page::Page;
use crate::words::count;
use crate::{Error, File, decisions, subgroups};
use cohort::Cohort;

/// report.html and then its figures, for what [`predict_cohort`](genebag_study::predict_cohort)
/// made of a cohort. The page shows `earlier_notes`, such as those from reading, before the calls' own.
///
/// # Errors
/// [`Error::Mismatch`] if the calls are another model's.
pub fn cohort_files(
    model: &Model,
    calls: &CohortPredictions,
    earlier_notes: &[Note],
) -> Result<Vec<File>, Error> {
    let (samples, notes) =
        ((calls.sample_ids(), &calls.participants), [earlier_notes, &calls.notes].concat());
    files(model, samples, &calls.predictions, calls.truth.as_ref(), &notes)
}

/// As [`cohort_files`], for bare predictions, so the page cannot count or describe the samples.
///
/// With `truth` it also judges the calls, unless a note says that the model was trained on these
/// samples. The page shows every one of the `notes`.
///
/// # Errors
/// [`Error::Mismatch`] if the ids, the classes or the model do not belong to the predictions, and
/// [`Error::Empty`] if there are no samples.
pub fn prediction_files(
    model: &Model,
    sample_ids: &[String],
    predictions: &Predictions,
    truth: Option<&Truth>,
    notes: &[Note],
) -> Result<Vec<File>, Error> {
    files(model, (sample_ids, &Participants::default()), predictions, truth, notes)
}

fn files(
    model: &Model,
    samples: (&[String], &Participants),
    predictions: &Predictions,
    truth: Option<&Truth>,
    notes: &[Note],
) -> Result<Vec<File>, Error> {
    let unknown = Truth::new(vec![None; samples.0.len()]);
    let cohort = Cohort::new(model, samples, predictions, truth.unwrap_or(&unknown), notes)?;
    let title = format!("Calls for {}", count(cohort.ids.len(), "sample"));
    let mut page = Page::new(title, format!("Model: {}.", model.description()));
    answer::add(&mut page, &cohort);
    if !cohort.measures.is_empty() {
        cohort.samples().add(&mut page);
        accuracy::add(&mut page, &cohort);
    }
    subgroups::add(&mut page, &cohort.subgroups, |metric| cohort.value(metric));
    if cohort.is_validation() {
        add_validation(&mut page, &cohort);
    }
    calls::add(&mut page, &cohort);
    page.into_files()
}

fn add_validation(page: &mut Page, cohort: &Cohort<'_>) {
    let curves = cohort_decisions(cohort.predictions, cohort.truth);
    decisions::add(page, &curves, cohort.names, &|metric| cohort.estimate(metric));
    manuscript::add(page, cohort, &curves);
    let facts = Facts {
        is_external: true,
        is_adapted: cohort.model.adaptation().is_some(),
        has_characteristics: cohort.samples().has_columns(),
        has_subgroups: !cohort.subgroups.is_empty(),
        ..Facts::default()
    };
    checklist::add(page, facts);
}
