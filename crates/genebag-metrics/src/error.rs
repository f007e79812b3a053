use genebag_core::Undefined;

/// Why there is no [`Sigmoid`](crate::Sigmoid).
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The scores are not finite, do not match the labels, or come from one class.
    #[error("cannot calibrate probabilities: {0}")]
    Scores(Undefined),
    /// The slope is negative, or the slope or the intercept is not finite.
    #[error("a sigmoid needs a finite slope of at least 0 and a finite intercept")]
    Parameters,
}
