/// Why a discriminant cannot be fitted or applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The arguments do not fit together.
    #[error(transparent)]
    Shape(#[from] genebag_core::Error),
    /// A value is NaN or infinite, or a computation overflowed.
    #[error("discriminant analysis met values that are missing or too large to compute with")]
    NotFinite,
    /// A class has no sample with a count above 0.
    #[error("discriminant analysis needs training samples of both classes")]
    OneClass,
    /// The samples have no genes.
    #[error("discriminant analysis needs at least one gene")]
    NoGenes,
    /// A decomposition failed.
    #[error(transparent)]
    Algebra(genebag_linalg::Error),
}

impl From<genebag_linalg::Error> for Error {
    fn from(error: genebag_linalg::Error) -> Self {
        match error {
            genebag_linalg::Error::Shape(shape) => Self::Shape(shape),
            genebag_linalg::Error::NotFinite => Self::NotFinite,
            other => Self::Algebra(other),
        }
    }
}
