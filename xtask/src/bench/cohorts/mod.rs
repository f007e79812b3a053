//! Models of one laboratory on the cohorts of others; docs/tasks/another-laboratory.md has the method.

mod left_out;
mod new_cohort;
mod pairs;
mod task;

use std::path::PathBuf;

use anyhow::{Context, ensure};
use genebag_metrics::Mean;

use crate::manual;
use crate::table::{Table, Unit};
use pairs::{PAIR_ROUTES, Pairs, SHARE_ROUTES, SHARES};
use task::{TASKS, Task};

const PAGE: &str = "docs/tasks/another-laboratory.md";

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Refresh the tables in docs/tasks/another-laboratory.md
    #[arg(long)]
    accept: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let data = std::env::var_os("GENEBAG_DATA").filter(|data| !data.is_empty());
    let data = data.with_context(|| format!("set GENEBAG_DATA; {PAGE} says what it must hold"))?;
    let folder = PathBuf::from(data).join("cohorts");
    ensure!(folder.is_dir(), "{} is not a folder", folder.display());

    let (mut pairs, mut left_out) = (Vec::new(), Vec::new());
    for task in &TASKS {
        pairs.push(Pairs::measure(task, &folder)?);
        left_out.push(left_out::measure(task, &folder)?);
    }
    for table in [pairs_table(&pairs), shares_table(&pairs), left_out_table(&left_out)] {
        println!("\n{}\n{}\n\n{}", table.title, table.text, table.markdown());
        if args.accept {
            manual::write_table(PAGE, table.name, &table.markdown())?;
        }
    }
    Ok(())
}

fn pairs_table(tasks: &[Pairs]) -> Table {
    let heading = |task: &Task| format!("{}, {} pairs", task.name, task.pair_count());
    let mut table = Table::new(
        "cohort-pairs",
        "From one cohort to another",
        "Mean balanced accuracy over every ordered pair, and the worst pair's, in %.",
        ["route".into()].into_iter().chain(TASKS.iter().map(heading)),
    );
    for (route, name) in PAIR_ROUTES.into_iter().enumerate() {
        let cell = |task: &Pairs| {
            let found = &task.whole[route];
            let worst = found.iter().copied().fold(f64::INFINITY, f64::min);
            format!("{} ({})", mean(found), Unit::Percent.plain(worst))
        };
        table.push([name.into()].into_iter().chain(tasks.iter().map(cell)));
    }
    table
}

fn shares_table(tasks: &[Pairs]) -> Table {
    let headings =
        |task: &Task| SHARES.map(|share| format!("{}, {:.0}%", task.name, 100.0 * share));
    let mut table = Table::new(
        "cohort-shares",
        "With a rare class",
        "The same, with each new cohort resampled to a share of positives.",
        ["route".into()].into_iter().chain(TASKS.iter().flat_map(headings)),
    );
    for (route, name) in SHARE_ROUTES.into_iter().enumerate() {
        let cells = tasks.iter().flat_map(|task| &task.resampled).map(|share| mean(&share[route]));
        table.push([name.into()].into_iter().chain(cells));
    }
    table
}

fn left_out_table(tasks: &[[Vec<f64>; 2]]) -> Table {
    let heading = |task: &Task| format!("{}, {} cohorts", task.name, task.cohorts.len());
    let mut table = Table::new(
        "cohort-left-out",
        "Leaving out one cohort at a time",
        "Mean balanced accuracy over the cohorts that were left out, in %.",
        ["route".into()].into_iter().chain(TASKS.iter().map(heading)),
    );
    for (route, name) in left_out::ROUTES.into_iter().enumerate() {
        table.push([name.into()].into_iter().chain(tasks.iter().map(|task| mean(&task[route]))));
    }
    table
}

fn mean(rates: &[f64]) -> String {
    let mean = rates.iter().copied().collect::<Mean>().mean();
    mean.map_or("NA".into(), |mean| Unit::Percent.plain(mean))
}
