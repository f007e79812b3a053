//! A command's flags, seen as the arguments of a function.

use clap::{Arg, ArgAction, Command, CommandFactory};
use serde_json::{Value, json};

use crate::args::Cli;

/// Every command, each with the flags that all share.
pub(super) fn commands() -> Command {
    let mut all = Cli::command();
    all.build();
    all
}

pub(super) fn command(name: &str) -> Command {
    commands().find_subcommand(name).cloned().unwrap_or_default()
}

/// A function returns values, so it has no use for `--help` and `--json`.
pub(super) fn flags(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|flag| !matches!(flag.get_long(), None | Some("help" | "json")))
}

pub(super) fn name_of(flag: &Arg) -> String {
    flag.get_long().unwrap_or_default().replace('-', "_")
}

pub(super) fn is_switch(flag: &Arg) -> bool {
    !flag.get_action().takes_values()
}

pub(super) fn repeats(flag: &Arg) -> bool {
    matches!(flag.get_action(), ArgAction::Append)
}

/// What stands for its value in `--help`, such as `FILE` or `COLUMN`.
pub(super) fn placeholder(flag: &Arg) -> &str {
    flag.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str())
}

/// Each argument of a command, with its `name`, the `group` that it belongs to, and its `help`.
pub(super) fn describe(name: &str, respell: impl Fn(&str) -> String) -> Value {
    let command = command(name);
    let row = |flag: &Arg| {
        let mut help =
            flag.get_long_help().or(flag.get_help()).map_or(String::new(), |it| it.to_string());
        if !is_switch(flag) {
            let choices = Vec::from_iter(
                flag.get_possible_values().iter().map(|it| it.get_name().to_owned()),
            );
            if !choices.is_empty() {
                help += &format!(" [one of: {}]", choices.join(", "));
            }
            if let [default] = flag.get_default_values() {
                help += &format!(" [default: {}]", default.display());
            }
        }
        json!({ "name": name_of(flag), "group": flag.get_help_heading().unwrap_or("Output"), "help": respell(&help) })
    };
    flags(&command).map(row).collect()
}
