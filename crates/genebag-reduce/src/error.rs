/// Why a reduction cannot be fitted, built or applied.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The arguments do not fit together.
    #[error(transparent)]
    Shape(#[from] genebag_core::Error),
    /// A value is NaN or infinite, or a computation overflowed.
    #[error("the reduction met values that are missing or too large to compute with")]
    NotFinite,
    /// The training samples span no direction.
    #[error("there are no components to find: a reduction needs two training samples that differ")]
    NoVariance,
    /// The number of components is 0.
    #[error("a reduction needs at least one component")]
    NoComponents,
    /// The share of variance to keep is out of range.
    #[error("the share of variance to keep must be above 0 and at most 1, not {0}")]
    VarianceShare(f64),
    /// A part of an NMF basis, named here, is below 0.
    #[error("an NMF model cannot have a negative {0}")]
    Negative(&'static str),
    /// A decomposition failed.
    #[error(transparent)]
    Algebra(genebag_linalg::Error),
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
            other => Self::Algebra(other),
        }
    }
}
