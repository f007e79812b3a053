pub(crate) mod adapt;
pub(crate) mod example;
pub(crate) mod fit;
pub(crate) mod inspect;
pub(crate) mod predict;
pub(crate) mod rank;
pub(crate) mod show;
pub(crate) mod study;

use genebag_audit::{Analysis, add_findings, audit};
use genebag_core::Note;
use genebag_io::{Cohort, Source};
use genebag_pipeline::{Model, prep_for};

use crate::args::{Cohorts, Data};
use crate::terminal;

/// How to read new samples for a model.
fn source_for(model: &Model, data: &Data) -> anyhow::Result<Source> {
    let mut source = data.profile()?.source()?;
    source.known_genes = model.gene_ids().to_vec();
    source.training = model.provenance().clone();
    source.known_columns.extend(model.training_batches().map(|(column, _)| column.into()));
    source.known_columns.extend(model.covariates().into_iter().map(String::from));
    source.known_columns.extend(model.provenance().paired_by.clone());
    Ok(source)
}

/// Reads labelled samples, audits them, and passes on what there is to say about them.
fn read_cohort(data: &Cohorts, prep: &str, mut analysis: Analysis) -> anyhow::Result<Cohort> {
    let mut profile = data.profile()?;
    profile.prep = prep.into();
    let source = profile.source()?;
    let mut cohort = terminal::while_spinning("reading", || source.read()?.into_cohort())?;
    analysis.prep = Some(prep_for(prep, &cohort.dataset)?.0);
    let mut notes = std::mem::take(&mut cohort.notes);
    add_findings(&mut notes, &terminal::while_spinning("checking", || audit(&cohort, &analysis))?);
    terminal::notes(&notes);
    if let [_, positive] = &cohort.class_names[..] {
        terminal::message(Note::info(format!("the positive class is {positive}")));
    }
    Ok(cohort)
}
