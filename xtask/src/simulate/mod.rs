//! Tests the estimates, intervals, p-values, probabilities and the audit on data whose truth is known.

mod audit;
mod batches;
mod bound;
mod covariates;
mod design;
mod lab;
mod operating_point;
mod population;
mod probabilities;
mod sheet;
mod verdicts;

use anyhow::ensure;
use clap::ValueEnum;

use bound::{Bound, FULL_SIZE};
use lab::{Analysis, Lab};
use population::Population;
use sheet::Sheet;

const QUICK_SIZE: usize = 32;

const ESTIMATE: Analysis = Analysis { cv: "kfold:5x2", bags: 100, permutations: 0, grouped: true };
/// With 19 permutations the smallest p-value is 0.05: the test keeps its level and loses some power.
const TEST: Analysis = Analysis { cv: "kfold:5x1", permutations: 19, ..ESTIMATE };

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Use fewer data sets, and bounds widened to match
    #[arg(long)]
    quick: bool,
    /// The parts to run [default: all]
    #[arg(value_name = "PART")]
    parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Part {
    /// Estimates, their intervals, and the permutation test
    Statistics,
    /// The verdict with batches, sites, unequal patients and pairs
    Verdicts,
    /// What --adjust-batch recovers and costs
    Batches,
    /// How often expression is said to add to a covariate
    Covariates,
    /// The probabilities of several classes and of each method
    Probabilities,
    /// Thresholds that aim at a sensitivity or a specificity
    Thresholds,
    /// The audit's checks
    Audit,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let data_sets = if args.quick { QUICK_SIZE } else { FULL_SIZE };
    let mut sheet = Sheet::new(data_sets);
    for part in if args.parts.is_empty() { Part::value_variants() } else { &args.parts } {
        match part {
            Part::Statistics => statistics(&Lab::new(data_sets), &mut sheet)?,
            Part::Verdicts => verdicts::run(&mut sheet, data_sets)?,
            Part::Batches => batches::run(&mut sheet, data_sets)?,
            Part::Covariates => covariates::run(&mut sheet, data_sets)?,
            Part::Probabilities => probabilities::run(&mut sheet, data_sets)?,
            Part::Thresholds => operating_point::run(&mut sheet, data_sets)?,
            Part::Audit => audit::run(&mut sheet, data_sets)?,
        }
    }
    ensure!(sheet.missed() == 0, "{} of the values missed their bounds", sheet.missed());
    Ok(())
}

fn statistics(lab: &Lab, sheet: &mut Sheet) -> anyhow::Result<()> {
    without_signal(lab, sheet, &Population::NOISE)?;
    sheet.rejections(&lab.analyse(&Population::NOISE, TEST)?, Bound::FALSE_ALARMS)?;

    with_signal(lab, sheet, &Population::WEAK)?;
    with_signal(lab, sheet, &Population::SIGNAL)?;
    sheet.rejections(&lab.analyse(&Population::SIGNAL, TEST)?, Bound::POWER)?;
    with_signal(lab, sheet, &Population::RARE)?;
    with_signal(lab, sheet, &Population::THREE)?;

    without_signal(lab, sheet, &Population::PATIENTS)?;
    sheet.rejections(&lab.analyse(&Population::PATIENTS, TEST)?, Bound::FALSE_ALARMS)?;
    let leaky = lab.analyse(&Population::PATIENTS, Analysis { grouped: false, ..ESTIMATE })?;
    sheet.accuracy("balanced accuracy without --group", &leaky, None)?;
    with_signal(lab, sheet, &Population::PATIENTS_AND_SIGNAL)
}

/// The classes are alike and of one size, so any classifier's accuracy is exactly one half.
fn without_signal(lab: &Lab, sheet: &mut Sheet, population: &Population) -> anyhow::Result<()> {
    println!("{}", population.name);
    let results = lab.analyse(population, ESTIMATE)?;
    sheet.accuracy("balanced accuracy", &results, Some(Bound::CHANCE))?;
    sheet.coverage(&results, [0.5; 3])
}

fn with_signal(lab: &Lab, sheet: &mut Sheet, population: &Population) -> anyhow::Result<()> {
    println!("{}", population.name);
    let results = lab.analyse(population, ESTIMATE)?;
    let truth = lab.truth(population, ESTIMATE)?;
    sheet.accuracy("balanced accuracy", &results, None)?;
    sheet.coverage(
        &results,
        [truth.rates[0].mean()?, truth.rates[1].mean()?, truth.rates[2].mean()?],
    )?;
    sheet.calibration(&results)?;
    sheet.truth(&truth)
}
