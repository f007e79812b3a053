//! Why a call gave no reply.

use std::io::ErrorKind;

use genebag_core::quoted;

/// The command's message, with the language's own names for the options.
#[derive(Debug)]
pub struct Failure {
    /// `unknown-argument`, `file-not-found` or `other`, for the package to pick a class of error.
    pub kind: &'static str,
    /// The cause, and what to do.
    pub message: String,
}

impl Failure {
    /// Of the kind `other`.
    pub fn other(message: impl ToString) -> Self {
        Self { kind: "other", message: message.to_string() }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct UnknownArgument(pub(super) String);

pub(super) fn kind_of(error: &anyhow::Error) -> &'static str {
    let of_data = match error.downcast_ref() {
        Some(genebag_study::Error::Data(inner)) => Some(inner),
        _ => error.downcast_ref::<genebag_io::Error>(),
    };
    match of_data {
        Some(genebag_io::Error::Read { cause, .. }) if cause.kind() == ErrorKind::NotFound => {
            "file-not-found"
        }
        _ if error.is::<UnknownArgument>() => "unknown-argument",
        _ => "other",
    }
}

/// The parser's complaint, without its advice on the command line.
pub(super) fn of_parser(error: &clap::Error) -> anyhow::Error {
    use clap::error::ContextKind::{InvalidArg, InvalidValue, ValidValue};

    let part = |kind| error.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let cause = std::error::Error::source(error).map(ToString::to_string);
    let advice = cause.or(part(ValidValue).map(|choices| format!("choose from {choices}")));
    let flag = part(InvalidArg).unwrap_or_default();
    let flag = flag.split(' ').next().unwrap_or_default();
    match (part(InvalidValue), advice) {
        (Some(value), Some(advice)) => {
            anyhow::anyhow!("{flag} does not take {}: {advice}", quoted(&value))
        }
        _ => anyhow::anyhow!("{flag}: {}", error.kind()),
    }
}
