//! Writes simulated cohorts to files, and analyses them as `genebag evaluate` does.

use std::collections::BTreeMap;
use std::fs;

use anyhow::{Context, ensure};
use genebag_core::Seed;
use genebag_io::read_columns;
use genebag_metrics::{Calibration, Mean};
use genebag_pipeline::DEFAULT_SEED;
use genebag_study::{Output, Plan, ProfileResults, ProfileSettings, Study, SummaryRow};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator, ProgressStyle};
use tempfile::TempDir;

use super::population::Population;

/// The rates whose intervals are checked.
pub(super) const RATES: [&str; 2] = ["success", "balanced_accuracy"];

/// The truth is measured on pools this many times the size of a training set.
const POOL_FACTOR: usize = 25;
const TRAINING_SETS_PER_POOL: usize = 10;

/// The options that differ from the defaults of `genebag evaluate --genes tuned`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Analysis {
    pub(super) cv: &'static str,
    pub(super) bags: usize,
    pub(super) permutations: usize,
    /// Whether `--group patient` is given where patients have several samples.
    pub(super) grouped: bool,
}

/// How models trained on four fifths of a cohort fare on fresh samples.
#[derive(Debug, Default)]
pub(super) struct Truth {
    /// For each of [`RATES`], over the pools.
    pub(super) rates: [Mean; 2],
    /// The calibration error of each model on its own.
    pub(super) calibration_error: Mean,
}

pub(super) struct Lab {
    folder: TempDir,
    data_sets: usize,
}

impl Lab {
    pub(super) fn new(data_sets: usize) -> anyhow::Result<Self> {
        Ok(Self { folder: tempfile::tempdir()?, data_sets })
    }

    /// The results on each of the population's data sets of 60 samples.
    pub(super) fn analyse(
        &self,
        population: &Population,
        analysis: Analysis,
    ) -> anyhow::Result<Vec<ProfileResults>> {
        let analyse = |index| {
            let seed = Seed::new(DEFAULT_SEED).child(population.name, index);
            self.draw(population, population.patients, seed)?;
            self.evaluate(population, analysis, index)
        };
        with_bar(self.data_sets, population.name)?.map(analyse).collect()
    }

    /// Fits as many models as there are data sets, each on the size that five folds train on.
    pub(super) fn truth(
        &self,
        population: &Population,
        analysis: Analysis,
    ) -> anyhow::Result<Truth> {
        let training = population.patients.iter().map(|patients| (4 * patients + 2) / 5);
        let pooled: Vec<usize> = training.clone().map(|patients| patients * POOL_FACTOR).collect();
        let training_samples = training.sum::<usize>() * population.samples_per_patient;
        let analysis = Analysis { cv: "holdout:0.96x10", permutations: 0, ..analysis };
        let mut truth = Truth::default();
        for pool in with_bar(self.data_sets.div_ceil(TRAINING_SETS_PER_POOL), "fresh samples")? {
            let seed = Seed::new(DEFAULT_SEED).child("pool", pool).child(population.name, 0);
            self.draw(population, &pooled, seed)?;
            let results = self.evaluate(population, analysis, pool)?;
            let tested = TRAINING_SETS_PER_POOL * (POOL_FACTOR - 1) * training_samples;
            ensure!(
                results.headline.confusion.total() == tested,
                "{} does not leave {training_samples} training samples",
                analysis.cv
            );
            for (mean, rate) in truth.rates.iter_mut().zip(RATES) {
                mean.add(headline(&results, rate)?.mean?);
            }
            for model in self.calibration_by_split(&results)?.values() {
                truth.calibration_error.add(model.error()?);
            }
        }
        Ok(truth)
    }

    fn draw(&self, population: &Population, sizes: &[usize], seed: Seed) -> anyhow::Result<()> {
        let [matrix, sheet] = population.draw(sizes, seed);
        fs::write(self.folder.path().join("cohort.tsv"), matrix.as_bytes())?;
        Ok(fs::write(self.folder.path().join("samples.tsv"), sheet.as_bytes())?)
    }

    fn evaluate(
        &self,
        population: &Population,
        analysis: Analysis,
        seed: usize,
    ) -> anyhow::Result<ProfileResults> {
        let mut profile = ProfileSettings::new(self.folder.path().join("cohort.tsv"));
        profile.samples = Some(self.folder.path().join("samples.tsv"));
        if analysis.grouped && population.samples_per_patient > 1 {
            profile.group = Some("patient".into());
        }
        let mut study = Study::new(vec![profile]);
        study.methods[0].genes = Some("tuned".into());
        study.methods[0].bags = analysis.bags;
        study.cv = Some(analysis.cv.into());
        study.permutations = analysis.permutations;
        study.seed = seed as u64;

        let mut output = Output::open(&self.folder.path().join("results"), &[])?;
        let mut results = Plan::new(&study)?.run(&mut output, &|_, _| {})?;
        output.finish()?;
        Ok(results.profiles.remove(0))
    }

    /// From the predictions.tsv of the last study.
    fn calibration_by_split(
        &self,
        results: &ProfileResults,
    ) -> anyhow::Result<BTreeMap<String, Calibration>> {
        let path = self.folder.path().join("results/predictions.tsv");
        let leading_rule = results.headline.key.rule.to_string();
        let mut splits = BTreeMap::<String, Calibration>::new();
        for (line, cells) in
            read_columns(&path, &["rule", "split", "truth", "call", "probability"], &[])?
        {
            let [Some(rule), Some(split), Some(truth), Some(call), Some(probability)] = &cells[..]
            else {
                anyhow::bail!("predictions.tsv has an empty cell in line {line}");
            };
            if *rule == leading_rule {
                let class =
                    if let [_, positive] = &results.class_names[..] { positive } else { call };
                splits.entry(split.clone()).or_default().add(probability.parse()?, truth == class);
            }
        }
        Ok(splits)
    }
}

/// A metric of the result that `evaluate` leads with.
pub(super) fn headline<'a>(
    results: &'a ProfileResults,
    metric: &str,
) -> anyhow::Result<&'a SummaryRow> {
    results.row(&results.headline.key, metric).with_context(|| format!("there is no {metric}"))
}

fn with_bar(count: usize, doing: &'static str) -> anyhow::Result<impl Iterator<Item = usize>> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")?;
    let bar = ProgressBar::new(count as u64).with_style(style).with_message(doing);
    Ok((0..count).progress_with(bar.with_finish(ProgressFinish::AndClear)))
}
