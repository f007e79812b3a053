use std::path::{Path, PathBuf};

use genebag_core::Stopped;

/// Why a study cannot be read, run or written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A setting is not valid, or does not suit the data.
    #[error("{0}")]
    Setting(String),
    /// A data file cannot be read, or a cohort's parts do not fit together.
    #[error(transparent)]
    Data(#[from] genebag_io::Error),
    /// A method cannot be set up or fitted on a profile.
    #[error("{place}: {cause}")]
    Pipeline {
        /// The matrix, and the split if one is at fault.
        place: String,
        /// What went wrong.
        cause: genebag_pipeline::Error,
    },
    /// A study file, a shard or an output folder cannot be used.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What went wrong.
        cause: String,
    },
    /// The run was cancelled. In a folder, running it again resumes.
    #[error(transparent)]
    Stopped(#[from] Stopped),
}

impl Error {
    pub(crate) fn file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// Names the file in the error of an operation on it.
pub(crate) trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T, Error>;
}

impl<T, E: ToString> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T, Error> {
        self.map_err(|cause| Error::file(path, cause))
    }
}
