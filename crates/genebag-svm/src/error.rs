/// Why an SVM cannot be fitted or applied.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The operands do not fit together.
    #[error(transparent)]
    Shape(#[from] genebag_core::Error),
    /// A matrix product failed.
    #[error(transparent)]
    Product(#[from] genebag_linalg::Error),
    /// A setting is out of its range.
    #[error("{name} must be {range}, but is {value}")]
    Parameter {
        /// The setting.
        name: &'static str,
        /// The values that it may take.
        range: &'static str,
        /// The value that it was given.
        value: f64,
    },
    /// A kernel value is NaN or infinite.
    #[error("the kernel values are missing or too large; scale the data, or lower gamma or degree")]
    NotFinite,
    /// [`Svm::fit`](crate::Svm::fit) was not given both classes.
    #[error("an SVM needs training samples of both classes")]
    OneClass,
    /// The caller's [`Stop`](genebag_core::Stop) was requested.
    #[error(transparent)]
    Stopped(#[from] genebag_core::Stopped),
}

impl Error {
    pub(crate) fn check_positive(name: &'static str, value: f64) -> Result<f64, Self> {
        if value > 0.0 && value.is_finite() {
            Ok(value)
        } else {
            Err(Self::Parameter { name, range: "positive and finite", value })
        }
    }

    pub(crate) fn check_finite(values: &[f64]) -> Result<(), Self> {
        // A fold has no early exit, so it runs in vector registers.
        let finite = values.iter().fold(true, |finite, value| finite & value.is_finite());
        if finite { Ok(()) } else { Err(Self::NotFinite) }
    }
}
