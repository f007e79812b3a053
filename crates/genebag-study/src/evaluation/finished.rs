use std::collections::BTreeMap;

use genebag_core::Stop;

use super::rows::{GeneRow, PredictionRow, SplitRow, gene_rows, prediction_rows, split_rows};
use crate::plan::{Unit, Work};
use crate::store::{Journals, STUDY};
use crate::summary::{GeneSetTotals, keys, summarise};
use crate::tables::{self, InMemory, SplitTables, Target};
use crate::{Error, Key, Output, Plan, Results};

/// A finished study: the tables that the command writes, as values.
#[derive(Debug)]
pub struct Evaluation {
    plan: Plan,
    journals: Journals,
    results: Results,
    /// For each profile.
    keys: Vec<Vec<Key>>,
    /// For each profile.
    gene_sets: Vec<Vec<GeneSetTotals>>,
}

impl Evaluation {
    /// Sums up a finished run. With an `output`, it stages the tables in the same pass.
    pub(crate) fn new(
        plan: &Plan,
        journals: Journals,
        mut output: Option<&mut Output>,
        stop: &Stop,
    ) -> Result<Self, Error> {
        let mut long =
            output.as_deref_mut().map(|output| SplitTables::open(plan, output)).transpose()?;
        let (results, gene_sets) = summarise(plan, &journals, stop, |splits| {
            long.as_mut().map_or(Ok(()), |tables| tables.add(splits))
        })?;
        let keys = plan.profiles.iter().map(|profile| keys(profile.methods())).collect();
        let evaluation = Self { plan: plan.share(), journals, results, keys, gene_sets };
        if let Some(output) = output {
            evaluation.write_totals(output)?;
            tables::write_study(plan, output)?;
        }
        Ok(evaluation)
    }

    /// The short tables, and all that a summary or a report shows.
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// Gives up the data and the long tables.
    pub fn into_results(self) -> Results {
        self.results
    }

    /// Every call. They are read back a split at a time, which fails if a folder's journal does.
    pub fn predictions(&self) -> impl Iterator<Item = Result<PredictionRow<'_>, Error>> {
        self.plan.units().into_iter().flat_map(|unit| match self.prediction_rows(unit) {
            Ok(rows) => rows.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        })
    }

    /// Every split's samples.
    pub fn splits(&self) -> impl Iterator<Item = SplitRow<'_>> {
        let profiles = self.plan.profiles.iter();
        profiles.flat_map(|it| (0..it.splits.len()).flat_map(move |number| split_rows(it, number)))
    }

    /// Every gene that a split selected, the most frequent of each gene set first.
    pub fn genes(&self) -> impl Iterator<Item = GeneRow<'_>> {
        self.plan.profiles.iter().zip(&self.gene_sets).flat_map(|(it, sets)| gene_rows(it, sets))
    }

    /// Stages the tables and study.ron in a folder. For a cohort from memory, study.ron names no
    /// matrix.
    ///
    /// # Errors
    /// If the output cannot be written, or a name clashes.
    pub fn write(&self, output: &mut Output) -> Result<(), Error> {
        tables::claim_for_results(&self.plan, output)?;
        self.write_tables(output, &Stop::new())?;
        tables::write_study(&self.plan, output)
    }

    /// The bytes of the same files, by their names.
    #[doc(hidden)]
    pub fn files(&self, stop: &Stop) -> Result<BTreeMap<String, Vec<u8>>, Error> {
        let mut files = InMemory::default();
        self.write_tables(&mut files, stop)?;
        files.add(STUDY, tables::study_text(&self.plan)?.as_bytes())?;
        Ok(files.into_files())
    }

    fn write_tables(&self, target: &mut impl Target, stop: &Stop) -> Result<(), Error> {
        let plan = &self.plan;
        let mut long = SplitTables::open(plan, target)?;
        self.journals.each_few_splits(&plan.profiles, &plan.units(), stop, |it| long.add(it))?;
        self.write_totals(target)
    }

    fn write_totals(&self, target: &mut impl Target) -> Result<(), Error> {
        tables::write_genes(&self.plan, &self.gene_sets, target)?;
        tables::write_results(&self.results, target)
    }

    fn prediction_rows(&self, unit: Unit) -> Result<Vec<PredictionRow<'_>>, Error> {
        let Work::Split(number) = unit.work else { return Ok(Vec::new()) };
        let profile = &self.plan.profiles[unit.profile];
        let outcomes = self.journals.outcomes(unit, profile, &profile.splits[number])?;
        Ok(prediction_rows(profile, number, &self.keys[unit.profile], &outcomes))
    }
}
