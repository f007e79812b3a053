/// Why MICA cannot be fitted, built or applied.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The arguments do not fit together.
    #[error(transparent)]
    Shape(#[from] genebag_core::Error),
    /// A value is NaN or infinite, or a computation overflowed.
    #[error("MICA met values that are missing or too large to compute with")]
    NotFinite,
    /// There is nothing to fit on.
    #[error("MICA needs at least one training sample")]
    NoSamples,
    /// A filter has more levels than its genes allow.
    #[error("{genes} genes are too few for {levels} wavelet levels")]
    TooManyLevels {
        /// The number of genes.
        genes: usize,
        /// The number of levels that was given.
        levels: usize,
    },
    /// A filter's direction is neither a unit vector nor 0.
    #[error("the direction of wavelet level {level} must have length 1 or 0")]
    Direction {
        /// The level, from 1 for the finest.
        level: usize,
    },
    /// A decomposition failed.
    #[error(transparent)]
    Reduce(#[from] genebag_reduce::Error),
    /// The caller's [`Stop`](genebag_core::Stop) was requested.
    #[error(transparent)]
    Stopped(#[from] genebag_core::Stopped),
}

impl Error {
    pub(crate) fn check_finite(values: &[f64]) -> Result<(), Self> {
        if genebag_linalg::all_finite(values) { Ok(()) } else { Err(Self::NotFinite) }
    }
}

impl From<genebag_linalg::Error> for Error {
    fn from(error: genebag_linalg::Error) -> Self {
        match error {
            genebag_linalg::Error::Shape(shape) => Self::Shape(shape),
            genebag_linalg::Error::NotFinite => Self::NotFinite,
            genebag_linalg::Error::Stopped(stopped) => Self::Stopped(stopped),
            other => Self::Reduce(other.into()),
        }
    }
}
