use std::io;
use std::path::{Path, PathBuf};

use genebag_core::list_some;

/// Why a file could not be read or written. The message is complete without a source error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file could not be opened or read.
    #[error("cannot read {}: {cause}", path.display())]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system reported.
        cause: io::Error,
    },
    /// The file could not be written.
    #[error("cannot write {}: {cause}", path.display())]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system reported.
        cause: io::Error,
    },
    /// The file is malformed or ambiguous.
    #[error("{}{}: {problem}", path.display(), line.map_or(String::new(), |n| format!(", line {n}")))]
    #[non_exhaustive]
    Content {
        /// The file.
        path: PathBuf,
        /// The line or worksheet row, from 1, if the problem lies in one.
        line: Option<u64>,
        /// The cause and what to do.
        problem: String,
    },
    /// The file is past a limit, or past what memory allows.
    #[error("{}: {problem}", path.display())]
    #[non_exhaustive]
    TooLarge {
        /// The file.
        path: PathBuf,
        /// Which limit.
        problem: String,
    },
    /// A setting is unknown, or does not suit the data.
    #[error("{0}")]
    Setting(String),
}

/// An [`Error`] that does not know its file yet.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0}")]
    Read(io::Error),
    #[error("{1}")]
    Content(Option<u64>, String),
    #[error("{0}")]
    TooLarge(String),
    #[error("{0}")]
    Setting(String),
}

impl Fault {
    pub(crate) fn new(problem: impl Into<String>) -> Self {
        Self::Content(None, problem.into())
    }

    pub(crate) fn at(line: u64, problem: impl Into<String>) -> Self {
        Self::Content(Some(line), problem.into())
    }

    pub(crate) fn in_file(self, path: &Path) -> Error {
        let path = path.to_owned();
        match self {
            Self::Read(cause) => Error::Read { path, cause },
            Self::Content(line, problem) => Error::Content { path, line, problem },
            Self::TooLarge(problem) => Error::TooLarge { path, problem },
            Self::Setting(problem) => Error::Setting(format!("{}: {problem}", path.display())),
        }
    }
}

/// Recovers a fault that had to pass through a reader.
impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Read)
    }
}

/// A file's text made fit for a message: quoted, short, and with no control characters.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut shown = String::from("`");
    for (count, character) in text.chars().enumerate() {
        if count == SHOWN {
            shown.push_str("...");
            break;
        } else if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown + "`"
}

/// The first few of `texts`, quoted, and a count of the rest.
pub(crate) fn some_quoted(texts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    list_some(texts.into_iter().map(|text| quoted(text.as_ref())))
}

/// `1 sample`, `2 samples`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
