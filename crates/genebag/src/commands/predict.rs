use std::path::Path;

use anyhow::Context;
use genebag_core::Note;
use genebag_io::{Contents, profile_name};
use genebag_pipeline::Model;
use genebag_study::{CohortPredictions, Output, Predicting, Study, predict_cohort};

use crate::args::Predict;
use crate::{cohort_summary, model_file, terminal};

const PREDICTIONS: &str = "predictions.tsv";
const SUMMARY: &str = "summary.tsv";
const SUBGROUPS: &str = "subgroups.tsv";

pub(crate) fn run(args: &Predict) -> anyhow::Result<()> {
    let model = model_file::open(&args.model)?;
    let source = super::source_for(&model, &args.data)?;
    let mut settings = Predicting::default();
    (settings.roles, settings.fill_missing) = (source.roles(), args.fill_missing);
    settings.prevalence = args.deciding.prevalence;
    settings.min_probability = args.deciding.min_probability;
    settings.check(&model)?;
    let output = args.out.as_deref().map(|dir| open_output(dir, args)).transpose()?;

    let contents = terminal::while_spinning("reading", || source.read())?;
    terminal::notes(contents.notes());
    settings.roles.label = contents.label_column().map(|column| column.name().into());
    settings.left_out = contents.left_out().to_vec();
    let calls = predict_cohort(&model, contents.dataset(), contents.annotations(), &settings)
        .with_context(|| source.matrix.display().to_string())?;
    terminal::notes(&super::adapt::with_command(&calls.notes, &model, args)?);
    terminal::notes(&cohort_summary::of_cohort(&calls.measures));
    terminal::notes(&calls.verdict.as_ref().map(|verdict| Note::info(verdict.to_string())));

    let table = calls.predictions_table();
    if let Some(mut output) = output {
        output.add(PREDICTIONS, table.as_bytes())?;
        if let Some(table) = calls.subgroups_table(&profile_name(&source.matrix)) {
            output.add(SUBGROUPS, table.as_bytes())?;
        }
        add_summary_and_report(&mut output, &model, &contents, &calls)?;
        output.finish()?;
    }
    terminal::print(table.as_bytes())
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

fn add_summary_and_report(
    output: &mut Output,
    model: &Model,
    contents: &Contents,
    calls: &CohortPredictions,
) -> anyhow::Result<()> {
    if let Some(table) = calls.summary_table() {
        output.add(SUMMARY, table.as_bytes())?;
    }
    for file in genebag_report::cohort_files(model, calls, contents.notes())? {
        output.add(&file.name, file.text.as_bytes())?;
    }
    Ok(())
}
