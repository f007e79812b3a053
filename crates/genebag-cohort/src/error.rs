use std::io;
use std::path::PathBuf;

/// Why data could not be read, written or made into a cohort. The message is complete without a
/// source error.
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
    /// A setting is unknown or does not suit the data, or data in memory are unfit for a cohort.
    #[error("{0}")]
    Setting(String),
}

/// Only this crate can build the variants that may gain fields, so genebag-io goes through these.
impl Error {
    #[doc(hidden)]
    pub fn read(path: PathBuf, cause: io::Error) -> Self {
        Self::Read { path, cause }
    }

    #[doc(hidden)]
    pub fn write(path: PathBuf, cause: io::Error) -> Self {
        Self::Write { path, cause }
    }

    #[doc(hidden)]
    pub fn content(path: PathBuf, line: Option<u64>, problem: String) -> Self {
        Self::Content { path, line, problem }
    }

    #[doc(hidden)]
    pub fn too_large(path: PathBuf, problem: String) -> Self {
        Self::TooLarge { path, problem }
    }
}
