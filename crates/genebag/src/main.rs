//! The `genebag` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    genebag::main(std::env::args_os()).into()
}
