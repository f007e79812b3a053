use anyhow::{Context, ensure};
use genebag_core::{Note, list_some};
use genebag_io::{Column, Table};
use genebag_pipeline::{Model, Predictions};
use genebag_study::{CohortMeasure, Output, Truth, cohort_measures};

use crate::args::Predict;
use crate::{summary, terminal};

const PREDICTIONS: &str = "predictions.tsv";
const SUMMARY: &str = "summary.tsv";

pub(crate) fn run(args: &Predict) -> anyhow::Result<()> {
    let text = genebag_io::read_text(&args.model)?;
    let model = Model::from_ron(&text).with_context(|| args.model.display().to_string())?;
    let classes = model.class_names();
    let mut source = args.data.profile().source()?;
    source.known_genes = model.gene_ids().to_vec();
    if let Some(asked) = source.positive.take() {
        let agrees = matches!(classes, [_, positive] if same_class(positive, &asked));
        ensure!(
            agrees,
            "the model fixes the positive class, and it is not {asked}; leave --positive out, or fit again with it"
        );
    }
    let names = [vec![PREDICTIONS.into(), SUMMARY.into()], genebag_report::prediction_file_names()]
        .concat();
    let output = args.out.as_ref().map(|dir| Output::open(dir, &names)).transpose()?;

    let contents = terminal::while_spinning("reading", || source.read())?;
    terminal::notes(contents.notes());
    let (data, ids) = (contents.dataset(), contents.dataset().sample_ids());
    let predicted =
        if args.fill_missing { model.predict_filling(data) } else { model.predict(data) };
    let (predictions, mut notes) =
        predicted.with_context(|| source.matrix.display().to_string())?;
    if let [_, positive] = classes {
        notes.push(Note::info(format!(
            "scores and probabilities are for the positive class, {positive}"
        )));
    }
    if predictions.probabilities().is_none() {
        notes.push(Note::info(
            "the probabilities are NA, because the model had too few samples to calibrate them",
        ));
    }
    let groups =
        source.group.as_ref().map(|name| contents.annotations().column(name)).transpose()?;
    let truth = contents.label_column().map(|column| {
        let mut truth = Truth::new(true_classes(column, classes, &mut notes));
        truth.groups = groups.map_or(Vec::new(), |groups| groups.values().to_vec());
        truth
    });
    terminal::notes(&notes);
    let measures = truth
        .as_ref()
        .map(|truth| cohort_measures(&predictions, truth, classes))
        .unwrap_or_default();
    terminal::notes(&summary::of_cohort(&measures));

    let table = table(ids, classes, &predictions, contents.label_column());
    if let Some(mut output) = output {
        output.add(PREDICTIONS, table.as_bytes())?;
        if !measures.is_empty() {
            output.add(SUMMARY, measures_table(&measures).as_bytes())?;
        }
        let notes = [contents.notes(), &notes].concat();
        for file in
            genebag_report::prediction_files(&model, ids, &predictions, truth.as_ref(), &notes)?
        {
            output.add(&file.name, file.text.as_bytes())?;
        }
        output.finish()?;
    }
    terminal::print(table.as_bytes())
}

fn same_class(one: &str, other: &str) -> bool {
    one.trim().to_lowercase() == other.trim().to_lowercase()
}

fn true_classes(column: &Column, classes: &[String], notes: &mut Vec<Note>) -> Vec<Option<usize>> {
    let class_of = |label: &str| classes.iter().position(|class| same_class(class, label));
    let unknown: Vec<&str> = column
        .levels()
        .into_iter()
        .map(|(label, _)| label)
        .filter(|label| class_of(label).is_none())
        .collect();
    if !unknown.is_empty() {
        notes.push(Note::warning(format!(
            "the model knows the classes {}, so samples labelled {} are called but left out of the measures",
            list_some(classes),
            list_some(unknown)
        )));
    }
    column.values().iter().map(|label| class_of(label.as_deref()?)).collect()
}

fn table(
    ids: &[String],
    classes: &[String],
    predictions: &Predictions,
    labels: Option<&Column>,
) -> Table {
    let scored = if classes.len() > 2 { classes } else { &[] };
    let mut table = Table::new();
    for column in ["sample", "call", "score", "agreement", "probability"] {
        table.text(column);
    }
    for column in
        scored.iter().map(|class| format!("score:{class}")).chain(labels.map(|_| "truth".into()))
    {
        table.text(&column);
    }
    table.end_row();
    for (sample, (id, &call)) in ids.iter().zip(predictions.calls()).enumerate() {
        table.text(id).text(&classes[call]).number(predictions.score(sample));
        table
            .number(predictions.agreements().map(|all| all[sample]))
            .number(predictions.probabilities().map(|all| all[sample]));
        for &score in &predictions.scores().row(sample)[..scored.len()] {
            table.number(score);
        }
        if let Some(labels) = labels {
            table.text(labels.values()[sample].as_deref().unwrap_or("NA"));
        }
        table.end_row();
    }
    table
}

fn measures_table(measures: &[CohortMeasure]) -> Table {
    let mut table = Table::with_header(&["metric", "mean", "n", "note", "low", "high"]);
    for row in measures {
        table
            .text(&row.metric)
            .number(row.value.ok())
            .integer(row.n)
            .text(row.value.err().map_or("", |why| why.reason()));
        table
            .number(row.interval.map(|it| it.low))
            .number(row.interval.map(|it| it.high))
            .end_row();
    }
    table
}
