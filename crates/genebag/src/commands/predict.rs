use std::path::Path;

use anyhow::Context;
use genebag_core::Note;
use genebag_io::Source;
use genebag_pipeline::Model;
use genebag_study::{CohortPredictions, Output, Predicting, Study, predict_cohort};

use super::Files;
use crate::args::Predict;
use crate::job::{Job, reworded};
use crate::{cohort_summary, model_file, terminal};

pub(crate) const PREDICTIONS: &str = "predictions.tsv";
const SUMMARY: &str = "summary.tsv";
const SUBGROUPS: &str = "subgroups.tsv";

pub(crate) fn run(args: &Predict, job: &Job<'_>) -> anyhow::Result<()> {
    let model = model_file::open(&args.model)?;
    let (calls, _) = call(&model, args, &super::adapt::command_for(args)?, false, job)?;
    terminal::print(calls.predictions_table().as_bytes())
}

/// The calls and, if there is a folder to write or the caller `wants_files`, the folder's files.
/// The warning on a shifted cohort ends in `adapting`.
pub(crate) fn call(
    model: &Model,
    args: &Predict,
    adapting: &str,
    wants_files: bool,
    job: &Job<'_>,
) -> anyhow::Result<(CohortPredictions, Files)> {
    let profile = args.data.profile()?;
    let mut settings = settings(args, &profile.source()?);
    settings.check(model)?;
    let output = args.out.as_deref().map(|dir| open_output(dir, args)).transpose()?;

    let contents = super::read_for(model, &args.data, job)?;
    settings.roles = contents.roles();
    settings.left_out = contents.left_out().to_vec();
    let predict = || predict_cohort(model, contents.dataset(), contents.annotations(), &settings);
    let calls = job.during("predicting", predict).with_context(|| args.data.in_words())?;
    for note in &calls.notes {
        job.front.tell(&with_advice(note, model, adapting));
    }
    job.notes(&cohort_summary::of_cohort(&calls.measures));
    job.notes(&calls.verdict.as_ref().map(|it| Note::info(it.to_string()).with_kind("verdict")));

    if output.is_none() && !wants_files {
        return Ok((calls, Files::new()));
    }
    let files = files(model, &calls, &profile.default_name(), contents.notes())?;
    if let Some(mut output) = output {
        for (name, bytes) in &files {
            output.add(name, bytes)?;
        }
        output.finish()?;
    }
    Ok((calls, files))
}

fn files(
    model: &Model,
    calls: &CohortPredictions,
    cohort: &str,
    reading_notes: &[Note],
) -> anyhow::Result<Files> {
    let tables = [
        (PREDICTIONS, Some(calls.predictions_table())),
        (SUBGROUPS, calls.subgroups_table(cohort)),
        (SUMMARY, calls.summary_table()),
    ];
    let mut files = Files::new();
    for (name, table) in tables {
        files.extend(table.map(|table| (name.into(), table.as_bytes().to_vec())));
    }
    for file in genebag_report::cohort_files(model, calls, reading_notes)? {
        files.insert(file.name, file.text.into_bytes());
    }
    Ok(files)
}

fn settings(args: &Predict, source: &Source) -> Predicting {
    let mut settings = Predicting::default();
    (settings.roles, settings.fill_missing) = (source.roles(), args.fill_missing);
    settings.prevalence = args.deciding.prevalence;
    settings.min_probability = args.deciding.min_probability;
    settings
}

fn with_advice(note: &Note, model: &Model, adapting: &str) -> Note {
    if note.kind() != "shifted-cohort" {
        return note.clone();
    }
    // Such a model warns of each batch apart, and the file may hold several.
    let choice = model.training_batches().map_or("", |_| ", with --where for that batch alone");
    reworded(note, format!("{}{choice}: {adapting}", note.text()))
}

fn open_output(dir: &Path, args: &Predict) -> anyhow::Result<Output> {
    let names = [vec![PREDICTIONS.into(), SUMMARY.into()], genebag_report::prediction_file_names()];
    let mut output = Output::open(dir, &names.concat())?;
    output.protect(&args.model);
    for input in Study::new(vec![args.data.profile()?]).files() {
        output.protect(&input);
    }
    output.check_for_predictions()?;
    Ok(output)
}
