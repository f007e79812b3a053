use std::io;
use std::path::Path;

use genebag_cohort::Error;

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
            Self::Read(cause) => Error::read(path, cause),
            Self::Content(line, problem) => Error::content(path, line, problem),
            Self::TooLarge(problem) => Error::too_large(path, problem),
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
