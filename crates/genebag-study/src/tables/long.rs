//! The tables that grow with the splits or the genes, and are therefore written piece by piece.

use genebag_core::occurrences;
use genebag_io::Table;
use genebag_pipeline::MethodOutcome;
use rayon::prelude::*;

use super::files::{GENES, PREDICTIONS, SPLITS};
use super::short::{add_key, header};
use super::target::{Append, Target};
use crate::decisions::{CONFIDENT, add_confident};
use crate::plan::Profile;
use crate::store::FinishedSplit;
use crate::summary::{GeneSetTotals, each_result, keys};
use crate::{Error, Plan, Study};

/// predictions.tsv and splits.tsv, as they are being written.
pub(crate) struct SplitTables<'a> {
    predictions: Append,
    splits: Append,
    /// For each profile.
    cells: Vec<Cells<'a>>,
    texts: Vec<SplitText>,
}

impl<'a> SplitTables<'a> {
    pub(crate) fn open(plan: &'a Plan, output: &mut impl Target) -> Result<Self, Error> {
        let scored_classes = scored_classes(plan);
        let mut predictions = output.start(PREDICTIONS)?;
        predictions(predictions_header(&scored_classes, &plan.study).as_bytes())?;
        let mut splits = output.start(SPLITS)?;
        splits(header("profile repeat split sample role").as_bytes())?;
        let cells = plan
            .profiles
            .iter()
            .map(|it| Cells::new(it, &scored_classes, plan.study.asks_for_probabilities()))
            .collect();
        Ok(Self { predictions, splits, cells, texts: Vec::new() })
    }

    /// Formats the splits in parallel, and writes them in order.
    pub(crate) fn add(&mut self, splits: &[FinishedSplit]) -> Result<(), Error> {
        self.texts.resize(splits.len(), SplitText::default());
        let cells = &self.cells;
        splits.par_iter().zip(&mut self.texts).for_each(|(split, text)| {
            let cells = &cells[split.unit.profile];
            cells.predictions(split.number, &split.outcomes, text.predictions.clear());
            cells.roles(split.number, text.roles.clear());
        });
        for text in &self.texts {
            (self.predictions)(text.predictions.as_bytes())?;
            (self.splits)(text.roles.as_bytes())?;
        }
        Ok(())
    }
}

/// `gene_sets` has a list for each profile.
pub(crate) fn write_genes(
    plan: &Plan,
    gene_sets: &[Vec<GeneSetTotals>],
    output: &mut impl Target,
) -> Result<(), Error> {
    let mut append = output.start(GENES)?;
    let has_symbols = plan.profiles.iter().any(|profile| !profile.gene_symbols.is_empty());
    let last = if has_symbols { " symbol" } else { "" };
    append(header(&format!("profile method genes gene frequency occurrence{last}")).as_bytes())?;
    for (profile, sets) in plan.profiles.iter().zip(gene_sets) {
        let ids = &profile.input.gene_ids;
        let occurrences = occurrences(ids);
        for set in sets {
            let (mut table, mut start) = (Table::new(), Table::new());
            let method = profile.methods()[set.method].name();
            start.text(profile.name()).text(method).text(&set.genes.to_string());
            for &(gene, frequency) in &set.frequencies {
                table.cells(&start).text(&ids[gene]).number(frequency);
                table.integer(occurrences[gene]);
                if has_symbols {
                    table.text(profile.symbol(gene).unwrap_or("NA"));
                }
                table.end_row();
            }
            append(table.as_bytes())?;
        }
    }
    Ok(())
}

/// The classes that have a `score:CLASS` column: those of profiles with more than two.
fn scored_classes(plan: &Plan) -> Vec<&String> {
    let mut classes = Vec::new();
    for profile in plan.profiles.iter().filter(|profile| profile.class_names.len() > 2) {
        for name in &profile.class_names {
            if !classes.contains(&name) {
                classes.push(name);
            }
        }
    }
    classes
}

fn predictions_header(scored_classes: &[&String], study: &Study) -> Table {
    let columns = "profile method genes rule repeat split sample truth call score probability";
    let mut table = texts(&columns.split(' ').collect::<Vec<_>>());
    for class in scored_classes {
        table.text(&format!("score:{class}"));
    }
    if study.asks_for_probabilities() {
        for class in scored_classes {
            table.text(&format!("probability:{class}"));
        }
    }
    if study.min_probability.is_some() {
        table.text(CONFIDENT);
    }
    table.end_row();
    table
}

/// One split's rows. The memory serves split after split.
#[derive(Clone, Default)]
struct SplitText {
    predictions: Table,
    roles: Table,
}

/// The cells that repeat in a profile's rows, formatted once.
struct Cells<'a> {
    profile: &'a Profile,
    /// The profile's name and each result's key.
    results: Vec<Table>,
    /// Each sample's id and true class.
    samples: Vec<Table>,
    classes: Vec<Table>,
    /// For each `score:CLASS` column, the profile's class.
    score_columns: Vec<Option<usize>>,
    /// The same for each `probability:CLASS` column.
    probability_columns: Vec<Option<usize>>,
}

impl<'a> Cells<'a> {
    fn new(profile: &'a Profile, scored_classes: &[&String], probabilities: bool) -> Self {
        let names = &profile.class_names;
        let mut results = Vec::new();
        for key in keys(profile.methods()) {
            let mut cells = texts(&[profile.name()]);
            add_key(&mut cells, &key);
            results.push(cells);
        }
        let samples = profile.input.sample_ids.iter().zip(profile.labels.classes());
        let class_of =
            |scored: &&String| names.iter().position(|name| name == *scored && names.len() > 2);
        let score_columns: Vec<Option<usize>> = scored_classes.iter().map(class_of).collect();
        Self {
            profile,
            results,
            samples: samples.map(|(id, &class)| texts(&[id, &names[class]])).collect(),
            classes: names.iter().map(|name| texts(&[name])).collect(),
            probability_columns: if probabilities { score_columns.clone() } else { Vec::new() },
            score_columns,
        }
    }

    fn predictions(&self, number: usize, outcomes: &[MethodOutcome], table: &mut Table) {
        let split = &self.profile.splits[number];
        let mut start = Table::new();
        for (key, result) in self.results.iter().zip(each_result(outcomes)) {
            start.clear().cells(key).integer(split.repeat() + 1).integer(number + 1);
            for (at, (&sample, &call)) in split.test().iter().zip(result.calls()).enumerate() {
                table.cells(&start).cells(&self.samples[sample]).cells(&self.classes[call]);
                table.number(result.score(at)).number(result.probabilities().map(|all| all[at]));
                for class in &self.score_columns {
                    table.number(class.map(|class| result.scores()[(at, class)]));
                }
                for class in &self.probability_columns {
                    let known = class.zip(result.class_probabilities());
                    table.number(known.map(|(class, all)| all[(at, class)]));
                }
                add_confident(table, result, at);
                table.end_row();
            }
        }
    }

    fn roles(&self, number: usize, table: &mut Table) {
        let split = &self.profile.splits[number];
        let mut start = texts(&[self.profile.name()]);
        start.integer(split.repeat() + 1).integer(number + 1);
        for (samples, role) in [(split.train(), "train"), (split.test(), "test")] {
            for &sample in samples {
                table
                    .cells(&start)
                    .text(&self.profile.input.sample_ids[sample])
                    .text(role)
                    .end_row();
            }
        }
    }
}

/// An unfinished row.
fn texts(cells: &[&str]) -> Table {
    let mut table = Table::new();
    for cell in cells {
        table.text(cell);
    }
    table
}
