/// Why an operation has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The operands do not fit together.
    #[error(transparent)]
    Shape(#[from] genebag_core::Error),
    /// The matrix holds NaN or an infinity.
    #[error("the values are missing or too large to compute with")]
    NotFinite,
    /// An iteration did not end.
    #[error("the eigenvalues did not converge")]
    NotConverged,
    /// The caller's [`Stop`](genebag_core::Stop) was requested.
    #[error(transparent)]
    Stopped(#[from] genebag_core::Stopped),
}
