/// Why top-scoring pairs cannot be fitted or applied.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The arguments do not fit together.
    #[error(transparent)]
    Shape(#[from] genebag_core::Error),
    /// There are fewer than two classes, or a class has no sample with a count above 0.
    #[error("top-scoring pairs need two or more classes, and training samples of each")]
    EmptyClass,
    /// The samples have fewer than two genes.
    #[error("top-scoring pairs need at least two genes")]
    TooFewGenes,
    /// A stop was requested.
    #[error(transparent)]
    Stopped(#[from] genebag_core::Stopped),
}
