//! The order of the sections in `--help`.

use clap::{Command, Id};

/// What most runs need comes first. clap puts `Options` before these, and `Running` after them.
const SECTIONS: [&str; 8] = [
    "Data",
    "Method",
    "Validation",
    "Rare classes",
    "Decisions",
    "Study design",
    "Gene ids",
    "Reading files",
];

/// clap shows the sections in the order of their first flags, and moves a flag that is changed to
/// the end.
pub(super) fn in_order(mut command: Command) -> Command {
    let mut flags: Vec<(Option<usize>, Id)> = Vec::new();
    for flag in command.get_arguments().filter(|flag| flag.get_help_heading().is_some()) {
        let section = SECTIONS.iter().position(|&name| Some(name) == flag.get_help_heading());
        flags.push((section, flag.get_id().clone()));
    }
    flags.sort_by_key(|&(section, _)| section.unwrap_or(SECTIONS.len()));
    for (_, id) in flags {
        command = command.mut_arg(id, |flag| flag);
    }
    command
}
