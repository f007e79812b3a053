//! The `genebag` command: arguments, progress bars and messages.

mod args;
mod cohort_summary;
mod command_line;
mod commands;
mod model_file;
mod summary;
mod terminal;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use genebag_core::FreeMemory;
use genebag_pipeline::DEFAULT_SEED;

use args::{Cli, Command};

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::message(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    // These multiply no matrices, so they need neither threads nor the memory that those reserve.
    if matches!(cli.command, Command::Example { .. } | Command::Completions { .. }) {
        return dispatch(cli);
    }
    let wanted = cli.threads.map_or_else(default_threads, usize::from);
    let (threads, note) = FreeMemory::now().threads_to_start(wanted)?;
    terminal::notes(&note);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build()?;
    pool.install(|| dispatch(cli))
}

/// As many as rayon would start, which it tells only once they run.
fn default_threads() -> usize {
    let set = std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    set.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

fn dispatch(cli: Cli) -> anyhow::Result<()> {
    let seed = cli.seed.unwrap_or(DEFAULT_SEED);
    match cli.command {
        Command::Evaluate(args) => commands::study::evaluate(&args, seed),
        Command::Run(args) => commands::study::run(&args, cli.seed),
        Command::Merge(args) => commands::study::merge(&args),
        Command::Rank(args) => commands::rank::run(&args),
        Command::Inspect(args) => commands::inspect::run(&args),
        Command::Fit(args) => commands::fit::run(&args, seed),
        Command::Adapt(args) => commands::adapt::run(&args),
        Command::Show(args) => commands::show::run(&args),
        Command::Predict(args) => commands::predict::run(&args),
        Command::Example { dir } => commands::example::run(&dir, seed),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "genebag", &mut script);
            terminal::print(&script)
        }
    }
}
