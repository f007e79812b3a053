//! Flags made from the rows in which the libraries declare their options.

use std::ffi::OsString;
use std::marker::PhantomData;
use std::path::PathBuf;

use clap::builder::{
    OsStringValueParser, PathBufValueParser, PossibleValuesParser, TypedValueParser,
};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, ValueHint};
use genebag_options::{Form, Opt};

/// Some rows of a library's table of options.
pub(crate) trait Rows {
    type Settings: Default + 'static;

    fn rows() -> Vec<&'static Opt<Self::Settings>>;
}

/// Those of the rows that are on the command line, with their values.
#[derive(Debug)]
pub(crate) struct Given<R>(Vec<(&'static str, OsString)>, PhantomData<R>);

impl<R> Given<R> {
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&'static str, &OsString)> {
        self.0.iter().map(|(name, value)| (*name, value))
    }
}

impl<R: Rows> Args for Given<R> {
    fn augment_args(command: Command) -> Command {
        command.args(R::rows().into_iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<R: Rows> FromArgMatches for Given<R> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for Opt { name, .. } in R::rows() {
            if matches.value_source(name) == Some(ValueSource::CommandLine) {
                let values = matches.get_raw(name).into_iter().flatten();
                given.extend(values.map(|value| (*name, value.to_owned())));
            }
        }
        Ok(Self(given, PhantomData))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}

fn flag<T: Default + 'static>(option: &'static Opt<T>) -> Arg {
    let mut flag = Arg::new(option.name).long(option.flag()).help(option.help);
    if let Some(heading) = option.heading {
        flag = flag.help_heading(heading);
    }
    if option.form == Form::Switch {
        return flag.action(ArgAction::SetTrue);
    }
    let flag = flag
        .action(if option.repeats { ArgAction::Append } else { ArgAction::Set })
        .value_name(option.placeholder)
        .default_value(option.default)
        .allow_negative_numbers(option.form != Form::Path);
    let choices = (option.choices)();
    if option.form == Form::Path {
        let path = PathBufValueParser::new().map(PathBuf::into_os_string);
        flag.value_parser(path).value_hint(ValueHint::AnyPath)
    } else if choices.is_empty() {
        let check = move |value: OsString| option.set(&mut T::default(), &value);
        flag.value_parser(OsStringValueParser::new().try_map(check))
    } else {
        flag.value_parser(PossibleValuesParser::new(choices)).ignore_case(true)
    }
}
