//! Runs the papers' experiments, judges their claims, and reviews the tables against snapshots.

mod claim;
mod contrast;
mod experiment;
mod han_li;
mod manual;
mod predictions;
mod snapshot;
mod together;
mod valentini;

use std::path::PathBuf;

use anyhow::ensure;
use clap::ValueEnum;
use genebag_study::Plan;

use crate::more_profiles::more_profiles;
use experiment::{Experiment, Findings};
use snapshot::Review;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Run this experiment only
    name: Option<Name>,
    /// Also run on the papers' own data in this folder; docs/methods/reproduction.md lists the files
    #[arg(long, value_name = "DIR")]
    profiles: Option<PathBuf>,
    /// Fail if a table differs from its snapshot or from the manual
    #[arg(long, conflicts_with = "accept")]
    check: bool,
    /// Take the results as the new snapshots, and refresh the manual's tables and figures
    #[arg(long)]
    accept: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Name {
    /// Figure 1 of Valentini, Muselli and Ruffino
    Leukemia,
    /// Their figure 2
    Colon,
    /// Their claims over all profiles together; with GENEBAG_DATA, also over the league's twelve
    Together,
    /// The stability study of Han and Li
    Stability,
}

impl Name {
    fn on_bundled_data(self) -> Experiment {
        match self {
            Self::Leukemia => Experiment { name: "leukemia", judge: valentini::leukemia },
            Self::Colon => Experiment { name: "colon", judge: valentini::colon },
            Self::Together => Experiment { name: "together", judge: together::claims },
            Self::Stability => Experiment { name: "stability", judge: han_li::stability },
        }
    }

    /// The bundled Colon is the paper's own.
    fn on_papers_data(self) -> Option<Experiment> {
        match self {
            Self::Leukemia => {
                Some(Experiment { name: "leukemia-golub", judge: valentini::leukemia })
            }
            Self::Colon | Self::Together => None,
            Self::Stability => Some(Experiment { name: "published", judge: han_li::published }),
        }
    }
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    let review = args.check.then_some(Review::Check).or(args.accept.then_some(Review::Accept));
    if let Some(review) = review {
        // SAFETY: main has started no thread, and the first plan below starts the pool.
        unsafe { snapshot::configure(review) };
    }

    // All data are read first, so that a missing file stops the run before the long part.
    let mut planned = Vec::new();
    for name in args.name.map_or(Name::value_variants().to_vec(), |name| vec![name]) {
        let bundled = name.on_bundled_data();
        planned.push((bundled, bundled.plan(None)?));
        if let Some((own, data)) = name.on_papers_data().zip(args.profiles.as_deref()) {
            planned.push((own, own.plan(Some(data))?));
        }
        if name == Name::Together {
            planned.extend(with_more_profiles(bundled)?);
        }
    }

    let mut drifted = Vec::new();
    for (index, (experiment, plan)) in planned.iter().enumerate() {
        eprintln!("running {} ({} of {})", experiment.name, index + 1, planned.len());
        let findings = experiment.run(plan)?;
        match review {
            Some(review) => drifted.extend(review_findings(experiment.name, &findings, review)?),
            None => print(experiment, &findings),
        }
    }
    ensure!(
        drifted.is_empty(),
        "the results differ from\n  {}\nIf the change is intended, run again with --accept in place of --check.",
        drifted.join("\n  ")
    );
    match review {
        Some(Review::Check) => {
            println!("Every table agrees with its snapshot and with the manual.")
        }
        Some(Review::Accept) => {
            println!("The snapshots and the manual are current; see `git diff`.")
        }
        None => {}
    }
    Ok(())
}

/// The same experiment on the league's profiles, if those that are not bundled are there.
fn with_more_profiles(bundled: Experiment) -> anyhow::Result<Option<(Experiment, Plan)>> {
    let more = more_profiles();
    if more.is_empty() {
        return Ok(None);
    }
    let mut study = bundled.study()?;
    study.profiles.extend(more);
    Ok(Some((Experiment { name: "together-league", ..bundled }, Plan::new(&study)?)))
}

fn print(experiment: &Experiment, findings: &Findings) {
    for table in &findings.tables {
        println!("\n{}: {}\n{}\n\n{}", experiment.name, table.title, table.text, table.plain());
    }
    println!("Tables, figures and report.html are in {}\n", experiment.dir().display());
}

/// Returns the places that still differ from the findings.
fn review_findings(
    study: &str,
    findings: &Findings,
    review: Review,
) -> anyhow::Result<Vec<String>> {
    let mut drifted = Vec::new();
    for table in &findings.tables {
        let name = format!("{study}-{}", table.name);
        if !snapshot::review(&name, &table.title, &table.plain(), review) {
            drifted.push(format!("xtask/snapshots/{name}.snap"));
        }
        if !manual::review_table(&name, &table.markdown(), review)? {
            drifted.push(format!("the table {name} in {}", manual::PAGE));
        }
    }
    if let (Review::Accept, Some(figure)) = (review, &findings.figure) {
        manual::accept_figure(study, &figure.svg)?;
    }
    Ok(drifted)
}
