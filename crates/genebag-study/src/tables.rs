//! The columns of every table that a study writes.

use genebag_core::{Measure, occurrences};
use genebag_io::Table;
use genebag_pipeline::MethodOutcome;

use crate::plan::Profile;
use crate::summary::{GeneSetTotals, each_result, keys};
use crate::{Error, Key, Output, Plan, Results};

pub(crate) const STUDY: &str = "study.ron";
const SUMMARY: &str = "summary.tsv";
const PREDICTIONS: &str = "predictions.tsv";
const SPLITS: &str = "splits.tsv";
const GENES: &str = "genes.tsv";
const COMPARISONS: &str = "comparisons.tsv";
const CONFUSION: &str = "confusion.tsv";
const STABILITY: &str = "stability.tsv";

impl Plan {
    pub(crate) fn check_names(&self, output: &Output) -> Result<(), Error> {
        let stability = (self.profiles.len() > 1).then_some(STABILITY);
        let mut names = [STUDY, SUMMARY, PREDICTIONS, SPLITS, GENES, COMPARISONS, CONFUSION]
            .into_iter()
            .chain(stability);
        names.try_for_each(|name| output.check(name))
    }
}

type Append = Box<dyn FnMut(&[u8]) -> Result<(), Error> + Send>;

/// The tables that grow with the splits or the genes, and are therefore written piece by piece.
pub(crate) struct Streams {
    predictions: Append,
    splits: Append,
    genes: Append,
    /// The classes that have a `score:CLASS` column: those of profiles with more than two.
    scored_classes: Vec<String>,
}

impl Streams {
    pub(crate) fn open(plan: &Plan, output: &mut Output) -> Result<Self, Error> {
        let mut scored_classes = Vec::new();
        for name in plan
            .profiles
            .iter()
            .filter(|profile| profile.class_names.len() > 2)
            .flat_map(|profile| &profile.class_names)
        {
            if !scored_classes.contains(name) {
                scored_classes.push(name.clone());
            }
        }
        let class_columns: Vec<String> =
            scored_classes.iter().map(|name| format!("score:{name}")).collect();
        let mut columns = vec![
            "profile",
            "method",
            "genes",
            "rule",
            "repeat",
            "split",
            "sample",
            "truth",
            "call",
            "score",
            "probability",
        ];
        columns.extend(class_columns.iter().map(String::as_str));
        let mut start = |name: &str, columns: &[&str]| -> Result<Append, Error> {
            let mut append = output.stream(name)?;
            append(Table::with_header(columns).as_bytes())?;
            Ok(Box::new(append))
        };
        Ok(Self {
            predictions: start(PREDICTIONS, &columns)?,
            splits: start(SPLITS, &["profile", "repeat", "split", "sample", "role"])?,
            genes: start(
                GENES,
                &["profile", "method", "genes", "gene", "frequency", "occurrence"],
            )?,
            scored_classes,
        })
    }

    pub(crate) fn format<'a>(&self, profile: &'a Profile) -> SplitFormat<'a> {
        let cells = |texts: &[&str]| {
            let mut table = Table::new();
            texts.iter().fold(&mut table, |table, text| table.text(text));
            table
        };
        let names = &profile.class_names;
        SplitFormat {
            profile,
            results: keys(profile.methods())
                .iter()
                .map(|key| key_cells(Table::new().text(profile.name()), key).clone())
                .collect(),
            samples: profile
                .sample_ids
                .iter()
                .zip(profile.labels.classes())
                .map(|(id, &class)| cells(&[id, &names[class]]))
                .collect(),
            classes: names.iter().map(|name| cells(&[name])).collect(),
            score_columns: self
                .scored_classes
                .iter()
                .map(|scored| {
                    names.iter().position(|name| name == scored).filter(|_| names.len() > 2)
                })
                .collect(),
        }
    }

    pub(crate) fn write_split(&mut self, [predictions, splits]: &[Table; 2]) -> Result<(), Error> {
        (self.predictions)(predictions.as_bytes())?;
        (self.splits)(splits.as_bytes())
    }

    pub(crate) fn write_genes(
        &mut self,
        profile: &Profile,
        sets: &[GeneSetTotals],
    ) -> Result<(), Error> {
        let occurrences = occurrences(&profile.gene_ids);
        for set in sets {
            let (mut table, mut start) = (Table::new(), Table::new());
            start
                .text(profile.name())
                .text(profile.methods()[set.method].name())
                .text(&set.genes.to_string());
            for &(gene, frequency) in &set.frequencies {
                table
                    .cells(&start)
                    .text(&profile.gene_ids[gene])
                    .number(frequency)
                    .integer(occurrences[gene])
                    .end_row();
            }
            (self.genes)(table.as_bytes())?;
        }
        Ok(())
    }
}

/// The cells that repeat in a profile's rows of predictions.tsv, formatted once.
pub(crate) struct SplitFormat<'a> {
    profile: &'a Profile,
    results: Vec<Table>,
    /// Each sample's id and true class.
    samples: Vec<Table>,
    classes: Vec<Table>,
    score_columns: Vec<Option<usize>>,
}

impl SplitFormat<'_> {
    /// Replaces the two texts by one split's rows of predictions.tsv and splits.tsv.
    pub(crate) fn split(
        &self,
        number: usize,
        outcomes: &[MethodOutcome],
        [predictions, splits]: &mut [Table; 2],
    ) {
        let split = &self.profile.splits[number];
        let mut start = Table::new();
        predictions.clear();
        for (key, result) in self.results.iter().zip(each_result(outcomes)) {
            start.clear();
            start.cells(key).integer(split.repeat() + 1).integer(number + 1);
            for (at, (&sample, &call)) in split.test().iter().zip(result.calls()).enumerate() {
                predictions.cells(&start).cells(&self.samples[sample]).cells(&self.classes[call]);
                predictions
                    .number(result.score(at))
                    .number(result.probabilities().map(|all| all[at]));
                for class in &self.score_columns {
                    predictions.number(class.map(|class| result.scores()[(at, class)]));
                }
                predictions.end_row();
            }
        }
        splits.clear();
        start.clear();
        start.text(self.profile.name()).integer(split.repeat() + 1).integer(number + 1);
        for (samples, role) in [(split.train(), "train"), (split.test(), "test")] {
            for &sample in samples {
                splits.cells(&start).text(&self.profile.sample_ids[sample]).text(role).end_row();
            }
        }
    }
}

fn key_cells<'a>(table: &'a mut Table, key: &Key) -> &'a mut Table {
    table.text(&key.method).text(&key.genes.to_string()).text(key.rule.name())
}

fn first_reason(measures: &[Measure]) -> &'static str {
    measures.iter().find_map(|measure| measure.err()).map_or("", |undefined| undefined.reason())
}

pub(crate) fn write_results(
    plan: &Plan,
    results: &Results,
    output: &mut Output,
) -> Result<(), Error> {
    let mut summary = Table::with_header(&[
        "profile", "method", "genes", "rule", "metric", "mean", "sd", "n", "note", "low", "high",
        "p_value",
    ]);
    let mut confusion =
        Table::with_header(&["profile", "method", "genes", "rule", "truth", "call", "count"]);
    let mut comparisons = Table::with_header(&[
        "profile",
        "method",
        "genes",
        "rule",
        "other_method",
        "other_genes",
        "other_rule",
        "metric",
        "test",
        "difference",
        "low",
        "high",
        "p_value",
        "won",
        "lost",
        "note",
    ]);
    for profile in &results.profiles {
        for row in &profile.summary {
            key_cells(summary.text(&profile.name), &row.key).text(&row.metric);
            summary.number(row.mean.ok()).number(row.sd.ok()).integer(row.n).text(&row.note);
            summary
                .number(row.interval.map(|it| it.low))
                .number(row.interval.map(|it| it.high))
                .number(row.p_value)
                .end_row();
        }
        for row in &profile.comparisons {
            key_cells(key_cells(comparisons.text(&profile.name), &row.first), &row.second)
                .text(row.metric)
                .text(row.test);
            let found =
                row.difference.map(|it| [it.mean, it.interval.low, it.interval.high, it.p_value]);
            let measures = [0, 1, 2, 3]
                .map(|column| found.map(|found| found[column]))
                .into_iter()
                .chain([row.won, row.lost])
                .collect::<Vec<_>>();
            measures
                .iter()
                .fold(&mut comparisons, |table, measure| table.number(measure.ok()))
                .text(first_reason(&measures))
                .end_row();
        }
        for (truth, true_name) in profile.class_names.iter().enumerate() {
            for (call, called_name) in profile.class_names.iter().enumerate() {
                key_cells(confusion.text(&profile.name), &profile.headline.key)
                    .text(true_name)
                    .text(called_name);
                confusion.integer(profile.headline.confusion.count(truth, call)).end_row();
            }
        }
    }
    if plan.profiles.len() > 1 {
        let mut stability = Table::with_header(&[
            "method",
            "genes",
            "rule",
            "delta_a",
            "delta_r",
            "mean_success",
            "reference",
            "note",
        ]);
        for row in &results.stability {
            let measures = [row.delta_a, row.delta_r, row.mean_success];
            measures.iter().fold(key_cells(&mut stability, &row.key), |table, measure| {
                table.number(measure.ok())
            });
            stability.text(&row.reference.to_string()).text(first_reason(&measures)).end_row();
        }
        output.add(STABILITY, stability.as_bytes())?;
    }
    output.add(SUMMARY, summary.as_bytes())?;
    output.add(COMPARISONS, comparisons.as_bytes())?;
    output.add(CONFUSION, confusion.as_bytes())?;
    output.add(STUDY, plan.study.to_ron()?.as_bytes())
}
