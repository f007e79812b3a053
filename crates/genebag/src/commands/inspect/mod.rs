mod suggestion;

use genebag_audit::{Analysis, Finding, add_findings, audit, scale_of};
use genebag_cohort::check_has_classes;
use genebag_core::Note;
use genebag_io::{Column, Contents, Orientation};
use serde_json::{Map, Value, json};

use self::suggestion::{candidates, suggestion};
use crate::args::Inspect;
use crate::{command_line, terminal};

const SHOWN_CLASSES: usize = 8;
/// What the league in the manual supports.
const RECOMMENDED: &str = "`--genes blend` was the most accurate on average over public data, and \
                           `--genes smallest` finds a short panel.";

pub(crate) fn run(args: &Inspect) -> anyhow::Result<()> {
    let profile = args.data.profile()?;
    let source = profile.source()?;
    let contents = terminal::while_spinning("reading", || source.read())?;
    if let Some(label) = source.label.as_ref().and(contents.label_column()) {
        check_has_classes(label).map_err(anyhow::Error::msg)?;
    }
    let (suggested, advice) = suggestion(profile, &contents);
    let mut found =
        if args.json { Found::Json(as_json(&contents)) } else { Found::Text(as_text(&contents)) };

    let (notes, findings) = notes_and_findings(contents)?;
    terminal::notes(&notes);
    let command = command_line::evaluate(&suggested);
    let text = match &mut found {
        Found::Json(object) => {
            object["notes"] = notes.iter().map(Note::to_string).collect();
            object["findings"] = findings.iter().map(finding_as_json).collect();
            object["command"] = command.into();
            format!("{object:#}\n")
        }
        Found::Text(text) => format!("{text}\n{RECOMMENDED}\n{advice}\n{command}\n"),
    };
    terminal::say(text)
}

enum Found {
    Json(Value),
    Text(String),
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

fn finding_as_json(finding: &Finding) -> Value {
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
