pub(crate) mod adapt;
pub(crate) mod example;
pub(crate) mod fit;
pub(crate) mod inspect;
pub(crate) mod predict;
pub(crate) mod rank;
pub(crate) mod show;
pub(crate) mod study;

use std::collections::BTreeMap;

use anyhow::ensure;
use genebag_audit::{Analysis, add_findings, audit};
use genebag_core::Note;
use genebag_io::{Cohort, Contents};
use genebag_pipeline::{Model, prep_for};

use crate::args::Data;
use crate::job::Job;

/// What a folder of results holds: each file's bytes, by its name.
pub type Files = BTreeMap<String, Vec<u8>>;

/// Reads new samples as the model's own were read.
fn read_for(model: &Model, data: &Data, job: &Job<'_>) -> anyhow::Result<Contents> {
    let mut source = job.source(&data.profile()?)?;
    source.known_genes = model.gene_ids().to_vec();
    source.training = model.provenance().clone();
    source.known_columns.extend(model.training_batches().map(|(column, _)| column.into()));
    source.known_columns.extend(model.covariates().into_iter().map(String::from));
    source.known_columns.extend(model.provenance().paired_by.clone());
    let contents = job.during("reading", || source.read())?;
    ensure!(
        contents.cohorts().is_empty(),
        "{}: a model takes one cohort at a time, or files that hold one sample each",
        data.in_words()
    );
    job.notes(contents.notes());
    Ok(contents)
}

/// Reads labelled samples, audits them, and passes on what there is to say about them.
fn read_cohort(
    data: &Data,
    prep: &str,
    mut analysis: Analysis,
    job: &Job<'_>,
) -> anyhow::Result<Cohort> {
    let mut profile = data.profile()?;
    profile.prep = prep.into();
    let source = job.source(&profile)?;
    let mut cohort = job.during("reading", || source.read()?.into_cohort())?;
    analysis.prep = Some(prep_for(prep, &cohort.dataset)?.0);
    let mut notes = std::mem::take(&mut cohort.notes);
    add_findings(&mut notes, &job.during("checking", || audit(&cohort, &analysis))?);
    job.notes(&notes);
    if let [_, positive] = &cohort.class_names[..] {
        let text = format!("the positive class is {positive}");
        job.front.tell(&Note::info(text).with_kind("positive-class"));
    }
    Ok(cohort)
}
