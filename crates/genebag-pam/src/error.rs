/// Why shrunken centroids cannot be fitted or applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The arguments do not fit together.
    #[error(transparent)]
    Shape(#[from] genebag_core::Error),
    /// A value is NaN or infinite, or a computation overflowed.
    #[error("shrunken centroids met values that are missing or too large to compute with")]
    NotFinite,
    /// There are fewer than two classes, or a class has no sample with a count above 0.
    #[error("shrunken centroids need two or more classes, and training samples of each")]
    EmptyClass,
    /// The samples have no genes.
    #[error("shrunken centroids need at least one gene")]
    NoGenes,
    /// A threshold is negative or NaN.
    #[error("the threshold of shrunken centroids must be a number of at least 0")]
    Threshold,
    /// A stop was requested.
    #[error(transparent)]
    Stopped(#[from] genebag_core::Stopped),
}
