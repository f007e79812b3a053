/// Why an elastic net cannot be fitted or applied.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The arguments do not fit together.
    #[error(transparent)]
    Shape(#[from] genebag_core::Error),
    /// α is not between 0 and 1.
    #[error("the elastic net's alpha must be from 0 to 1, not {0}")]
    Alpha(f64),
    /// The tolerance is out of range.
    #[error("the elastic net's tolerance must be above 0 and below 1, not {0}")]
    Tolerance(f64),
    /// A sample's weight is negative, NaN or infinite.
    #[error("a sample's weight must be finite and at least 0, not {0}")]
    Weight(f64),
    /// A value is NaN or infinite, or a computation overflowed.
    #[error("the elastic net met values that are missing or too large to compute with")]
    NotFinite,
    /// There are fewer than two classes, or one has no sample with a weight above 0.
    #[error("the elastic net needs two classes or more, and training samples of each")]
    EmptyClass,
    /// The samples have no genes.
    #[error("the elastic net needs at least one gene")]
    NoGenes,
    /// The caller asked to stop.
    #[error(transparent)]
    Stopped(#[from] genebag_core::Stopped),
}
