mod suggestion;

use genebag_audit::{Analysis, Finding, add_findings, audit, scale_of};
use genebag_cohort::check_has_classes;
use genebag_core::Note;
use genebag_io::{Column, Contents, Orientation};
use genebag_study::ProfileSettings;
use serde_json::{Map, Value, json};

use self::suggestion::{candidates, suggestion};
use crate::args::Inspect;
use crate::job::Job;
use crate::{command_line, terminal};

const SHOWN_CLASSES: usize = 8;
/// What the league in the manual supports.
const RECOMMENDED: &str = "`--genes blend` was the most accurate on average over public data, and \
                           `--genes smallest` finds a short panel.";

/// What was understood of the data.
pub(crate) struct Inspection {
    pub(crate) json: Value,
    pub(crate) text: String,
    /// The given options, completed so that `evaluate` runs.
    pub(crate) suggested: ProfileSettings,
}

pub(crate) fn run(args: &Inspect, job: &Job<'_>) -> anyhow::Result<()> {
    let Inspection { mut json, text, suggested } = inspect(args, job)?;
    let command = command_line::evaluate(&suggested);
    if !args.json {
        return terminal::say(format!("{text}{command}\n"));
    }
    json["command"] = command.into();
    terminal::say(format!("{json:#}\n"))
}

pub(crate) fn inspect(args: &Inspect, job: &Job<'_>) -> anyhow::Result<Inspection> {
    let profile = args.data.profile()?;
    let source = job.source(&profile)?;
    let contents = job.during("reading", || source.read())?;
    if let Some(label) = source.label.as_ref().and(contents.label_column()) {
        check_has_classes(label).map_err(anyhow::Error::msg)?;
    }
    let (suggested, advice) = suggestion(profile, &contents);
    let (mut json, text) = (as_json(&contents), as_text(&contents));

    let (notes, findings) = job.during("checking", || notes_and_findings(contents))?;
    job.notes(&notes);
    json["notes"] = notes.iter().map(Note::to_string).collect();
    json["findings"] = findings.iter().map(finding_as_json).collect();
    Ok(Inspection { json, text: format!("{text}\n{RECOMMENDED}\n{advice}\n"), suggested })
}

/// The audit needs classes, so without them there are only the reader's notes.
fn notes_and_findings(contents: Contents) -> anyhow::Result<(Vec<Note>, Vec<Finding>)> {
    let (mut notes, mut findings) = (contents.notes().to_vec(), Vec::new());
    if contents.label_column().is_some() {
        match contents.into_cohort() {
            Ok(cohort) => {
                findings = audit(&cohort, &Analysis::default())?;
                notes = cohort.notes;
                add_findings(&mut notes, &findings);
            }
            Err(problem) => notes.push(Note::warning(problem.to_string())),
        }
    }
    Ok((notes, findings))
}

pub(crate) fn finding_as_json(finding: &Finding) -> Value {
    json!({
        "kind": finding.kind,
        "text": finding.text(),
        "option": finding.option(),
        "inflates": finding.inflates,
        "samples": finding.samples,
        "genes": finding.genes,
    })
}

fn as_json(contents: &Contents) -> Value {
    let classes = |column: &Column| -> Value {
        column
            .levels()
            .into_iter()
            .map(|(name, count)| (name.to_string(), count.into()))
            .collect::<Map<_, _>>()
            .into()
    };
    let values = contents.dataset().values();
    let scale = scale_of(contents.dataset());
    let mut object = json!({
        "format": contents.format().to_string(),
        "samples_in": contents.orientation().to_string(),
        "samples": values.rows(),
        "genes": values.columns(),
        "missing": contents.missing(),
        "scale": scale.to_string(),
        "prep": scale.prep(values.columns()).to_string(),
        "label_columns": candidates(contents).map(|column| (column.name().to_string(), classes(column))).collect::<Map<_, _>>(),
    });
    if let Some(holdings) = contents.holdings() {
        object["holds"] = holdings.what.as_str().into();
        if let Some(assay) = holdings.assay() {
            (object["assay"], object["assays"]) = (assay.into(), holdings.assays.clone().into());
        }
    }
    if !contents.cohorts().is_empty() {
        object["cohorts"] = contents.cohorts().into();
    }
    if let Some(column) = contents.label_column() {
        object["label"] = column.name().into();
        object["classes"] = classes(column);
    }
    object
}

fn as_text(contents: &Contents) -> String {
    let data = contents.dataset();
    let values = data.values();
    let scale = scale_of(data);
    let (low, high) = values
        .as_slice()
        .iter()
        .fold((f64::NAN, f64::NAN), |(low, high), &value| (low.min(value), high.max(value)));
    let first_ids = |ids: &[String]| {
        ids.iter()
            .take(3)
            .map(String::as_str)
            .chain((ids.len() > 3).then_some("..."))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let layout = match contents.orientation() {
        Orientation::SamplesInRows => "samples in rows, genes in columns",
        Orientation::SamplesInColumns => "samples in columns, genes in rows",
    };
    let share = 100.0 * contents.missing() as f64 / values.as_slice().len().max(1) as f64;
    let mut lines = vec![
        ("Format", contents.format().description().to_string()),
        ("Layout", layout.into()),
        ("Samples", format!("{} ({})", values.rows(), first_ids(data.sample_ids()))),
        ("Genes", format!("{} ({})", values.columns(), first_ids(data.gene_ids()))),
        ("Missing", format!("{} ({share:.2}% of the values)", contents.missing())),
        ("Values", format!("{low} to {high}; they look like {scale}")),
        ("Auto prep", scale.prep(values.columns()).to_string()),
    ];
    if let Some(holdings) = contents.holdings() {
        let mut held = vec![("Holds", holdings.what.clone())];
        if let Some(taken) = holdings.assay().filter(|_| holdings.assays.len() > 1) {
            held.extend([("Assays", holdings.assays.join(", ")), ("Taken", taken.into())]);
        }
        lines.splice(1..1, held);
    }
    if !contents.cohorts().is_empty() {
        lines.insert(0, ("Cohorts", contents.cohorts().join(", ")));
    }
    for (index, column) in candidates(contents).enumerate() {
        let levels = column.levels();
        let mut classes: Vec<String> = levels
            .iter()
            .take(SHOWN_CLASSES)
            .map(|(name, count)| format!("{name} ({count})"))
            .collect();
        classes.extend(
            (levels.len() > SHOWN_CLASSES)
                .then(|| format!("{} more", levels.len() - SHOWN_CLASSES)),
        );
        let kind = if index == 0 && contents.label_column().is_some() {
            "Label"
        } else {
            "Could be label"
        };
        lines.push((kind, format!("{}: {}", column.name(), classes.join(", "))));
    }
    lines.iter().map(|(name, text)| format!("{name:<16}{text}\n")).collect()
}
