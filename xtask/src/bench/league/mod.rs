//! The accuracy of every method beside cv.glmnet, ranger and pamr; docs/methods/league.md has the method.

mod answer;
mod methods;
mod peers;
mod prepared;
mod profile;
mod standings;
mod tables;

use anyhow::ensure;
use genebag_study::Study;

use super::r::R;
use crate::more_profiles::more_profiles;
use crate::{manual, root};
use profile::Profile;
use standings::Standings;

const PAGE: &str = "docs/methods/league.md";

#[derive(Debug, clap::Args)]
pub(super) struct Args {
    /// Run these of the methods in xtask/studies/league.ron, beside the default [default: all]
    #[arg(value_name = "METHOD")]
    methods: Vec<String>,
    /// Refresh the tables in docs/methods/league.md
    #[arg(long, conflicts_with = "methods")]
    accept: bool,
}

pub(super) fn run(args: &Args) -> anyhow::Result<()> {
    let mut study = Study::read(&root().join("xtask/studies/league.ron"))?;
    methods::keep(&mut study, &args.methods)?;
    let more = more_profiles();
    ensure!(!(args.accept && more.is_empty()), "{PAGE} shows all profiles, so --accept needs them");
    study.profiles.extend(more);

    // All data are read first, so that a missing file stops the run before the long part.
    let mut profiles = Vec::new();
    for settings in &study.profiles {
        profiles.push(Profile::read(settings, &study)?);
    }
    let r = R::prepare()?;
    println!("{}", R::describe());

    let mut standings = Standings::default();
    for (index, profile) in profiles.iter().enumerate() {
        eprintln!("{} ({} of {})", profile.name, index + 1, profiles.len());
        let mut results = Vec::new();
        for method in &study.methods {
            results.push(methods::run(method, profile, &study)?);
        }
        results.extend(peers::run(&r, profile)?);
        standings.add(&profile.name, results);
    }

    for table in [tables::overall(&standings)?, tables::by_profile(&standings)] {
        println!("\n{}\n{}\n\n{}", table.title, table.text, table.markdown());
        if args.accept {
            manual::write_table(PAGE, table.name, &table.markdown())?;
        }
    }
    Ok(())
}
