//! The project's own tasks, run as `cargo xtask NAME`.

mod api;
mod bench;
mod checkout;
#[cfg(test)]
mod imports;
mod manual;
mod more_profiles;
mod paired;
mod reproduce;
mod simulate;
mod source;
mod table;

use std::process::ExitCode;

use clap::Parser;

use crate::checkout::root;

#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask", about)]
enum Task {
    /// Regenerate the papers' experiments, and review them against their snapshots
    Reproduce(reproduce::Args),
    /// Test the statistics on simulated data whose truth is known
    Simulate(simulate::Args),
    /// Time genebag beside its peers
    Bench(bench::Args),
    /// List the public API of every crate
    Api(api::Args),
}

fn main() -> ExitCode {
    let outcome = match Task::parse() {
        Task::Reproduce(args) => reproduce::run(&args),
        Task::Simulate(args) => simulate::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::Api(args) => api::run(&args),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
