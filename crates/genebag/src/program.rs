//! From a command line to an exit code.

use std::ffi::OsString;

use clap::{CommandFactory, Parser};
use genebag_pipeline::DEFAULT_SEED;

use crate::args::{Cli, Command};
use crate::job::Job;
use crate::terminal::{self, Terminal};
use crate::{commands, threads};

/// Runs the command, whose name is the first argument. It never ends the process itself, so that
/// the Python package can carry it.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    match Cli::try_parse_from(arguments).map(run) {
        Ok(Ok(())) => 0,
        Ok(Err(error)) => {
            terminal::message(format_args!("error: {error:#}"));
            1
        }
        Err(usage) => {
            // A reader such as `head` may stop early.
            let _ = usage.print();
            if usage.use_stderr() { 2 } else { 0 }
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    // These multiply no matrices, so they need neither threads nor the memory that those reserve.
    if matches!(cli.command, Command::Example { .. } | Command::Completions { .. }) {
        return dispatch(cli);
    }
    let (pool, note) = threads::pool(cli.threads)?;
    note.iter().for_each(terminal::message);
    pool.use_current_thread().build()?.install(|| dispatch(cli))
}

fn dispatch(cli: Cli) -> anyhow::Result<()> {
    let terminal = Terminal::default();
    let (job, seed) = (&Job::new(&terminal), cli.seed.unwrap_or(DEFAULT_SEED));
    match cli.command {
        Command::Evaluate(args) => commands::study::evaluate(&args, seed, job),
        Command::Run(args) => commands::study::run(&args, cli.seed, job),
        Command::Merge(args) => commands::study::merge(&args, job),
        Command::Rank(args) => commands::rank::run(&args, job),
        Command::Inspect(args) => commands::inspect::run(&args, job),
        Command::Fit(args) => commands::fit::run(&args, seed, job),
        Command::Adapt(args) => commands::adapt::run(&args, job),
        Command::Show(args) => commands::show::run(&args),
        Command::Predict(args) => commands::predict::run(&args, job),
        Command::Example { dir } => commands::example::run(&dir, seed),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "genebag", &mut script);
            terminal::print(&script)
        }
    }
}
