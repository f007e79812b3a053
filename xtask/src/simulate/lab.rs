//! Analyses simulated cohorts as `genebag evaluate` does.

use std::collections::BTreeMap;

use anyhow::{Context, ensure};
use genebag_core::Seed;
use genebag_io::Cohort;
use genebag_metrics::{Calibration, Mean, Metric};
use genebag_pipeline::DEFAULT_SEED;
use genebag_study::{Control, Evaluation, Plan, ProfileResults, Study, SummaryRow};
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator, ProgressStyle};

use super::population::Population;

/// The rates whose intervals are checked.
pub(super) const RATES: [&str; 3] =
    [Metric::SUCCESS.name, Metric::BALANCED_ACCURACY.name, Metric::AUC.name];

/// The truth is measured on pools this many times the size of a training set.
pub(super) const POOL_FACTOR: usize = 25;
pub(super) const TRAINING_SETS_PER_POOL: usize = 10;
/// It draws those training sets from a pool, and tests each on the rest.
pub(super) const POOL_SCHEME: &str = "holdout:0.96x10";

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
    pub(super) rates: [Mean; 3],
    /// The calibration error of each model on its own.
    pub(super) calibration_error: Mean,
}

pub(super) struct Lab {
    data_sets: usize,
}

impl Lab {
    pub(super) fn new(data_sets: usize) -> Self {
        Self { data_sets }
    }

    /// The results on each of the population's data sets of 60 samples.
    pub(super) fn analyse(
        &self,
        population: &Population,
        analysis: Analysis,
    ) -> anyhow::Result<Vec<ProfileResults>> {
        let analyse = |index| {
            let seed = Seed::new(DEFAULT_SEED).child(population.name, index);
            let cohort = population.draw(population.patients, analysis.grouped, seed)?;
            Ok(evaluate(cohort, analysis, index)?.into_results().profiles.remove(0))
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
        let analysis = Analysis { cv: POOL_SCHEME, permutations: 0, ..analysis };
        let mut truth = Truth::default();
        for pool in with_bar(self.data_sets.div_ceil(TRAINING_SETS_PER_POOL), "fresh samples")? {
            let seed = Seed::new(DEFAULT_SEED).child("pool", pool).child(population.name, 0);
            let evaluation =
                evaluate(population.draw(&pooled, analysis.grouped, seed)?, analysis, pool)?;
            let results = &evaluation.results().profiles[0];
            let tested = TRAINING_SETS_PER_POOL * (POOL_FACTOR - 1) * training_samples;
            ensure!(
                results.headline.confusion.total() == tested,
                "{} does not leave {training_samples} training samples",
                analysis.cv
            );
            for (mean, rate) in truth.rates.iter_mut().zip(RATES) {
                mean.add(headline(results, rate)?.mean?);
            }
            for model in calibration_by_split(&evaluation)?.values() {
                truth.calibration_error.add(model.error()?);
            }
        }
        Ok(truth)
    }
}

fn evaluate(cohort: Cohort, analysis: Analysis, seed: usize) -> anyhow::Result<Evaluation> {
    let mut study = Study::default();
    study.methods[0].genes = Some("tuned".into());
    study.methods[0].bags = analysis.bags;
    study.cv = Some(analysis.cv.into());
    study.permutations = analysis.permutations;
    study.seed = seed as u64;
    Ok(Plan::from_cohorts(&study, [cohort])?.evaluate(&Control::default())?)
}

fn calibration_by_split(evaluation: &Evaluation) -> anyhow::Result<BTreeMap<usize, Calibration>> {
    let results = &evaluation.results().profiles[0];
    let mut splits = BTreeMap::<usize, Calibration>::new();
    for row in evaluation.predictions() {
        let row = row?;
        if *row.key == results.headline.key {
            let class =
                if let [_, positive] = &results.class_names[..] { positive } else { row.call };
            let probability = row.probability.context("a call has no probability")?;
            splits.entry(row.split).or_default().add(probability, row.truth == class);
        }
    }
    Ok(splits)
}

/// A metric of the result that `evaluate` leads with.
pub(super) fn headline<'a>(
    results: &'a ProfileResults,
    metric: &str,
) -> anyhow::Result<&'a SummaryRow> {
    results.row(&results.headline.key, metric).with_context(|| format!("there is no {metric}"))
}

pub(super) fn with_bar(
    count: usize,
    doing: &'static str,
) -> anyhow::Result<impl Iterator<Item = usize>> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left")?;
    let bar = ProgressBar::new(count as u64).with_style(style).with_message(doing);
    Ok((0..count).progress_with(bar.with_finish(ProgressFinish::AndClear)))
}
