use std::path::PathBuf;

use anyhow::Context;
use genebag_pipeline::{Adapting, Model};

use crate::args::{Adapt, Predict};
use crate::job::Job;
use crate::{command_line, model_file};

pub(crate) fn run(args: &Adapt, job: &Job<'_>) -> anyhow::Result<()> {
    let model = model_file::open(&args.model)?;
    model_file::check(&args.out, Some(&args.model))?;
    model_file::save(&adapted(&model, args, job)?, &args.out, Some(&args.model))
}

pub(crate) fn adapted(model: &Model, args: &Adapt, job: &Job<'_>) -> anyhow::Result<Model> {
    let mut settings = Adapting::default();
    settings.prevalence = args.prevalence;
    settings.check()?;

    settings.cohort = args.data.profile()?.default_name();
    let contents = super::read_for(model, &args.data, job)?;
    settings.namings = contents.namings().to_vec();
    settings.paired_groups = model
        .paired_groups(contents.dataset().sample_ids(), contents.annotations(), &contents.roles())
        .with_context(|| args.data.in_words())?;
    let (adapted, notes) = job
        .during("adapting", || model.adapt(contents.dataset(), &settings))
        .with_context(|| args.data.in_words())?;
    job.notes(&notes);
    Ok(adapted)
}

/// The command that adapts a model to the cohort that it was to predict.
pub(super) fn command_for(args: &Predict) -> anyhow::Result<String> {
    let data = args.data.profile()?;
    Ok(command_line::adapt(&args.model, &data, &free_name(&data.default_name())))
}

/// So that the suggested command replaces no earlier model.
fn free_name(cohort: &str) -> PathBuf {
    let stem = format!("adapted-to-{cohort}");
    let (mut name, mut number) = (PathBuf::from(format!("{stem}.ron")), 1);
    while name.symlink_metadata().is_ok() {
        number += 1;
        name = format!("{stem}-{number}.ron").into();
    }
    name
}
