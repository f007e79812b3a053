//! What each command returns in place of printing it.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use genebag_pipeline::{DEFAULT_SEED, Model};
use genebag_study::{Output, Study, signature_table};
use serde_json::{Value, json};

use super::request::Request;
use super::respell::Speller;
use super::suggestion;
use crate::args::{Cli, Command, Evaluate, Inspect, Predict};
use crate::commands::inspect::{Inspection, finding_as_json};
use crate::commands::predict::PREDICTIONS;
use crate::commands::{self, Files, study};
use crate::job::Job;
use crate::{model_file, summary};

const MODEL: &str = "model.ron";

/// What a call returns.
///
/// | command | files | facts |
/// | --- | --- | --- |
/// | `evaluate` | The command's folder | `text`, `verdict`, `headline`, `findings`, `inputs` |
/// | `predict` | The command's folder | `verdict`, `inputs` |
/// | `score` | Only its predictions.tsv | |
/// | `fit`, `adapt`, `load` | model.ron | `description`, `classes`, `genes` |
/// | `show` | signature.tsv | Those of `--json`, but for `genes` |
/// | `inspect` | | Those of `--json`, and `text` |
/// | `read` | | `samples`, `genes`, `columns`, and beside them the values |
/// | `save`, `write` | None: they put a model or a folder at `out` | |
#[derive(Debug, Default)]
pub struct Reply {
    /// By name.
    pub files: Files,
    /// What is in no file.
    pub facts: Value,
    /// Samples by genes.
    pub values: Vec<f64>,
}

/// `save` and `write` have no options.
pub(super) fn parse(request: &mut Request) -> anyhow::Result<Option<Cli>> {
    let command = match request.command.as_str() {
        "save" | "write" => return Ok(None),
        "score" => "predict".into(),
        "load" => "show".into(),
        "read" => "inspect".into(),
        own => own.to_owned(),
    };
    request.parse(&command).map(Some)
}

pub(super) fn answer(
    request: &Request,
    cli: Option<Cli>,
    speller: &Speller,
    job: &Job<'_>,
) -> anyhow::Result<Reply> {
    let (name, out) = (request.command.as_str(), request.out.as_deref());
    let Some(Cli { command, seed, .. }) = cli else { return put(request, job) };
    let seed = seed.unwrap_or(DEFAULT_SEED);
    let open = |path: &Path| match request.files.get(MODEL) {
        Some(bytes) => Ok(Model::from_ron(str::from_utf8(bytes)?)?),
        None => model_file::open(path),
    };
    match command {
        Command::Evaluate(args) => evaluate(&args, seed, out, speller, job),
        Command::Fit(args) => keep(|| commands::fit::train(&args, seed, job), out, None),
        Command::Adapt(args) => {
            let adapt = || commands::adapt::adapted(&open(&args.model)?, &args, job);
            keep(adapt, out, Some(&args.model))
        }
        Command::Show(args) if name == "load" => keep(|| open(&args.model), None, None),
        Command::Show(args) => show(&open(&args.model)?, speller),
        Command::Predict(args) => predict(&open(&args.model)?, &args, name == "score", job),
        Command::Inspect(args) if name == "read" => read(&args, job),
        Command::Inspect(args) => inspect(&args, speller, job),
        _ => bail!("`{name}` is only on the command line"),
    }
}

fn evaluate(
    args: &Evaluate,
    seed: u64,
    out: Option<&Path>,
    speller: &Speller,
    job: &Job<'_>,
) -> anyhow::Result<Reply> {
    let (study, gene_list) =
        (study::study_of(args, seed, job)?, args.learning.gene_list.as_deref());
    let plan = study::plan(&study, job)?;
    let (evaluation, output) = match out {
        Some(dir) => study::work_in(dir, &plan, gene_list, job).map(|(it, own)| (it, Some(own)))?,
        None => (study::with_progress(false, job, |control| plan.evaluate(control))?, None),
    };
    let results = evaluation.results();
    let (files, report) =
        rayon::join(|| evaluation.files(&job.stop), || genebag_report::study_files(results));
    let (mut files, report) = (files?, report?);
    if let Some(output) = output {
        study::publish(&report, output, job)?;
    }
    files.extend(report.into_iter().map(|file| (file.name, file.text.into_bytes())));
    study::tell_findings(results, job);

    let (profile, key) = (&results.profiles[0], &results.profiles[0].headline.key);
    let findings = profile.audit.iter().map(|it| respelt_finding(finding_as_json(it), speller));
    let facts = json!({
        "text": speller.message(&summary::of(results)),
        "verdict": speller.message(&profile.verdict.to_string()),
        "headline": { "method": key.method, "genes": key.genes.to_string(), "rule": key.rule.name() },
        "findings": Value::from_iter(findings),
        "inputs": inputs(&study, gene_list),
    });
    Ok(Reply { files, facts, ..Reply::default() })
}

/// The files that a folder written later must not replace, wherever the caller is by then.
fn inputs(study: &Study, further: Option<&Path>) -> Vec<String> {
    let files = study.files().into_iter().chain(further.map(PathBuf::from));
    files.filter_map(|file| Some(file.canonicalize().ok()?.to_str()?.to_owned())).collect()
}

fn respelt_finding(mut finding: Value, speller: &Speller) -> Value {
    finding["text"] = finding["text"].as_str().map(|text| speller.message(text)).into();
    finding["option"] = finding["option"].as_str().and_then(|cure| speller.options(cure)).into();
    finding
}

/// Makes a model, once it is clear that `out` may take it.
fn keep(
    make: impl FnOnce() -> anyhow::Result<Model>,
    out: Option<&Path>,
    original: Option<&Path>,
) -> anyhow::Result<Reply> {
    out.map(|path| model_file::check(path, original)).transpose()?;
    let model = make()?;
    let text = model.to_ron()?;
    out.map(|path| model_file::write(&text, path, original)).transpose()?;
    let facts = json!({
        "description": model.description(),
        "classes": model.class_names(),
        "genes": model.gene_ids(),
    });
    Ok(Reply { files: [(MODEL.into(), text.into_bytes())].into(), facts, ..Reply::default() })
}

fn show(model: &Model, speller: &Speller) -> anyhow::Result<Reply> {
    let mut signature = model.signature()?;
    signature.explanation.iter_mut().for_each(|line| *line = speller.message(line));
    let files = [("signature.tsv".into(), signature_table(&signature).as_bytes().to_vec())].into();
    let mut facts = commands::show::as_json(&signature);
    // The table has them.
    facts.as_object_mut().map(|object| object.remove("genes"));
    Ok(Reply { files, facts, ..Reply::default() })
}

fn predict(
    model: &Model,
    args: &Predict,
    only_calls: bool,
    job: &Job<'_>,
) -> anyhow::Result<Reply> {
    let (calls, mut files) =
        commands::predict::call(model, args, "`genebag adapt`", !only_calls, job)?;
    if only_calls {
        files = [(PREDICTIONS.into(), calls.predictions_table().as_bytes().to_vec())].into();
    }
    let facts = json!({
        "verdict": calls.verdict.map(|verdict| verdict.to_string()),
        "inputs": inputs(&Study::new(vec![args.data.profile()?]), Some(&args.model)),
    });
    Ok(Reply { files, facts, ..Reply::default() })
}

fn inspect(args: &Inspect, speller: &Speller, job: &Job<'_>) -> anyhow::Result<Reply> {
    let Inspection { json: mut facts, text, suggested } = commands::inspect::inspect(args, job)?;
    let call = suggestion::call(&suggested, speller.language, &job.held);
    for finding in facts["findings"].as_array_mut().into_iter().flatten() {
        *finding = respelt_finding(finding.take(), speller);
    }
    for note in facts["notes"].as_array_mut().into_iter().flatten() {
        *note = note.as_str().map(|text| speller.message(&job.held.with_names(text))).into();
    }
    facts["text"] = format!("{}{call}\n", speller.message(&text)).into();
    facts["command"] = call.into();
    Ok(Reply { facts, ..Reply::default() })
}

fn read(args: &Inspect, job: &Job<'_>) -> anyhow::Result<Reply> {
    let source = job.source(&args.data.profile()?)?;
    let contents = job.during("reading", || source.read())?;
    job.notes(contents.notes());
    let columns = contents.annotations().columns().iter();
    let columns: Value = columns.map(|it| json!([it.name(), it.values()])).collect();
    let (samples, genes, values) = contents.into_dataset().into_parts();
    let facts = json!({ "samples": samples, "genes": genes, "columns": columns });
    Ok(Reply { facts, values: values.into_vec(), ..Reply::default() })
}

/// Writes what an earlier reply held, with the command's care for the files that are there.
fn put(request: &Request, job: &Job<'_>) -> anyhow::Result<Reply> {
    let out = request.out.as_deref().context("give a path to write to")?;
    if let Some(model) = request.files.get(MODEL) {
        model_file::check(out, None)?;
        model_file::write(str::from_utf8(model)?, out, None)?;
        return Ok(Reply::default());
    }
    let mut output = Output::open(out, &Vec::from_iter(request.files.keys().cloned()))?;
    request.inputs.iter().for_each(|input| output.protect(input));
    for (name, bytes) in &request.files {
        output.add(name, bytes)?;
    }
    job.notes(&output.finish_with_notes()?);
    Ok(Reply::default())
}
