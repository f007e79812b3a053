//! genebag beside its peers, in one run and with a check that they agree; and genebag at scale.
//!
//! A disagreement is an error. A missed target is only reported, since times depend on the machine.

mod audit;
mod bindings;
mod cohorts;
mod enet;
mod files;
mod heading;
mod league;
mod programs;
mod questions;
mod r;
mod ratio;
mod reading;
mod released;
mod scale;
mod simulated;
mod solver;
mod stability;
mod threads;
mod timing;
mod whole;
mod work;

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use heading::announce;
use programs::Programs;
use ratio::Ratio;
use work::Work;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    other: Option<Other>,
    /// The rows to run [default: all]
    #[arg(value_name = "ROW")]
    rows: Vec<Row>,
    /// Time this binary, and not a release build of the checkout. The solver and reading rows
    /// always time the checkout
    #[arg(long, global = true, value_name = "PATH")]
    genebag: Option<PathBuf>,
    /// A binary of the first release, which is otherwise built from the git history
    #[arg(long, value_name = "PATH")]
    released: Option<PathBuf>,
}

#[derive(Debug, clap::Subcommand)]
enum Other {
    /// Time and peak memory at the usual size and at ten times it, on all cores
    Scale {
        /// What to vary [default: all]
        #[arg(value_name = "DIRECTION")]
        directions: Vec<scale::Direction>,
    },
    /// The audit's time, as a share of the default evaluation's; the target is a tenth
    Audit,
    /// A call from Python and from R beside the command, and its copies of the matrix
    Bindings,
    /// Reading each kind of file beside its own tool; the targets are twice its time and 3 copies
    Files(files::Args),
    /// What --covariates, --by and the options for decisions add to a run; the target is a tenth
    Questions,
    /// The accuracy of every method beside cv.glmnet, ranger and pamr, on the same splits
    League(league::Args),
    /// The accuracy of one laboratory's model on another's cohort, with and without adapting
    Cohorts(cohorts::Args),
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Row {
    /// Colon, 100 half splits, 11 gene counts, 100 bags: the whole process
    Colon,
    /// The same fits, solver only
    ColonSolver,
    /// The whole process for Colon, on 2 threads against 1
    ColonThreads,
    /// 1,000 samples by 20,000 genes, 5 folds, 100 bags, all genes: the whole process
    Large,
    /// The same fits, solver only
    LargeSolver,
    /// The same with the top 16 genes, solver only
    Top16Solver,
    /// The whole process for the large matrix, on 2 threads against 1
    LargeThreads,
    /// An elastic-net path on 46 samples by 2,000 genes of Colon
    EnetColon,
    /// The same on 59 samples by 12,625 genes of BCR-ABL
    EnetBcrAbl,
    /// The same on 135 samples by 12,533 simulated genes
    EnetMedium,
    /// The same on 800 samples by 20,000 simulated genes
    EnetLarge,
    /// A multinomial path on 62 samples by 2,308 genes of SRBCT, in four classes
    EnetClasses,
    /// The elastic net with its tuning on 180 samples by 12,500 genes, 15 splits: the whole process
    EnetWhole,
    /// Reading the large matrix from TSV
    Read,
    /// The stability study: 8 methods, 6 profiles, 100 half splits
    Stability,
    /// The default analysis of 180 samples by 12,500 logged genes, 15 splits, against the release
    Nested,
    /// The same with raw intensities
    NestedRaw,
    /// The default analysis of Colon with 20 permutations, against the release
    Permutations,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<()> {
    // These need neither the binary nor the peers in Python.
    match &args.other {
        Some(Other::League(_) | Other::Cohorts(_) | Other::Files(_) | Other::Questions)
            if args.genebag.is_some() =>
        {
            anyhow::bail!("this benchmark runs the checkout, and takes no --genebag")
        }
        Some(Other::League(league)) => return league::run(league),
        Some(Other::Cohorts(cohorts)) => return cohorts::run(cohorts),
        Some(Other::Files(files)) => return files::run(files),
        Some(Other::Questions) => return questions::run(),
        _ => {}
    }
    let needs_peers = args.other.is_some() || or_all(&args.rows).iter().any(Row::needs_peers);
    let programs = Programs::prepare(args.genebag.as_deref(), needs_peers)?;
    println!("{}", programs.describe()?);
    match &args.other {
        Some(Other::Scale { directions }) => return scale::run(&programs, or_all(directions)),
        Some(Other::Audit) => return audit::run(),
        Some(Other::Bindings) => return bindings::run(&programs),
        _ => {}
    }
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let mut ratios = Vec::new();
    for row in or_all(&args.rows) {
        let name = announce(row);
        let ratio = one_thread.install(|| row.measure(&programs, args.released.as_deref()))?;
        println!("  {ratio}");
        ratios.push((name, ratio));
    }
    ratio::print_table(&ratios);
    Ok(())
}

impl Row {
    fn needs_peers(&self) -> bool {
        !matches!(self, Self::Nested | Self::NestedRaw | Self::Permutations)
    }

    fn measure(self, programs: &Programs, release: Option<&Path>) -> anyhow::Result<Ratio> {
        let beside_release = |files: [PathBuf; 2], options: [&str; 2]| {
            released::compare(&programs.genebag, release, &files, &options)
        };
        let nested = |files| beside_release(files, ["--cv", "kfold:5x3"]);
        let large = || Work::simulated(1000, 20_000);
        let comparison = match self {
            Self::Colon => whole::compare(programs, &Work::colon(), &whole::COLON),
            Self::ColonSolver => solver::compare(programs, &Work::colon()),
            Self::ColonThreads => threads::compare(programs, &Work::colon()),
            Self::Large => whole::compare(programs, &large()?, &whole::LARGE),
            Self::LargeSolver => solver::compare(programs, &large()?),
            Self::Top16Solver => solver::compare(programs, &Work { genes: "16", ..large()? }),
            Self::LargeThreads => threads::compare(programs, &large()?),
            Self::EnetColon => enet::bundled("colon", "log10,sample-z"),
            Self::EnetBcrAbl => enet::bundled("bcr-abl", "none"),
            Self::EnetMedium => enet::simulated(135, 12_533),
            Self::EnetLarge => enet::simulated(800, 20_000),
            Self::EnetClasses => enet::bundled("srbct", "none"),
            Self::EnetWhole => enet::whole(programs),
            Self::Read => reading::compare(programs, &large()?.matrix),
            Self::Stability => stability::compare(programs),
            Self::Nested => nested(simulated::files(180, 12_500)?),
            Self::NestedRaw => nested(simulated::raw_files(180, 12_500)?),
            Self::Permutations => {
                let Work { matrix, samples, .. } = Work::colon();
                beside_release([matrix, samples], ["--permutations", "20"])
            }
        };
        Ok(Ratio { times: comparison?, target: self.target() })
    }

    /// How many times faster genebag aims to be.
    fn target(self) -> f64 {
        match self {
            Self::Colon => 1000.0,
            Self::ColonSolver => 20.0,
            Self::Large => 300.0,
            Self::LargeSolver => 4.0,
            Self::Top16Solver => 10.0,
            Self::ColonThreads | Self::LargeThreads => 1.8,
            Self::EnetColon | Self::EnetBcrAbl | Self::EnetMedium | Self::EnetLarge => 8.0,
            Self::EnetClasses => 8.0,
            Self::EnetWhole => 5.0,
            Self::Read => 1.0,
            Self::Stability => 5.0,
            Self::Nested | Self::NestedRaw => 2.5,
            Self::Permutations => 1.5,
        }
    }
}

fn or_all<T: ValueEnum>(chosen: &[T]) -> &[T] {
    if chosen.is_empty() { T::value_variants() } else { chosen }
}
