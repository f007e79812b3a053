//! Tests the estimates, intervals, p-values, probabilities and the audit on data whose truth is known.

mod audit;
mod batches;
mod bound;
mod covariates;
mod lab;
mod operating_point;
mod population;
mod probabilities;
mod sheet;

use anyhow::ensure;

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
    /// Simulate only the audit's checks
    #[arg(long)]
    audit: bool,
    /// Simulate only the probabilities of several classes and of each method
    #[arg(long, conflicts_with = "audit")]
    probabilities: bool,
    /// Simulate only --adjust-batch
    #[arg(long, conflicts_with_all = ["audit", "probabilities"])]
    batches: bool,
    /// Simulate only --covariates
    #[arg(long)]
    covariates: bool,
    /// Simulate only thresholds that aim at a sensitivity or a specificity
    #[arg(long, conflicts_with_all = ["audit", "probabilities", "batches"])]
    thresholds: bool,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let data_sets = if args.quick { QUICK_SIZE } else { FULL_SIZE };
    let mut sheet = Sheet::new(data_sets);
    let all =
        !(args.audit || args.probabilities || args.batches || args.covariates || args.thresholds);
    if all {
        statistics(&Lab::new(data_sets), &mut sheet)?;
    }
    if all || args.batches {
        batches::run(&mut sheet, data_sets)?;
    }
    if all || args.covariates {
        covariates::run(&mut sheet, data_sets)?;
    }
    if all || args.probabilities {
        probabilities::run(&mut sheet, data_sets)?;
    }
    if all || args.thresholds {
        operating_point::run(&mut sheet, data_sets)?;
    }
    if all || args.audit {
        audit::run(&mut sheet, data_sets)?;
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
    sheet.coverage(&results, [0.5; 2])
}

fn with_signal(lab: &Lab, sheet: &mut Sheet, population: &Population) -> anyhow::Result<()> {
    println!("{}", population.name);
    let results = lab.analyse(population, ESTIMATE)?;
    let truth = lab.truth(population, ESTIMATE)?;
    sheet.accuracy("balanced accuracy", &results, None)?;
    sheet.coverage(&results, [truth.rates[0].mean()?, truth.rates[1].mean()?])?;
    sheet.calibration(&results)?;
    sheet.truth(&truth)
}
