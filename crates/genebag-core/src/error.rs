/// Parts that do not fit together.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Two sizes that must be equal are not.
    #[error("expected {expected} {what}, found {found}")]
    Size {
        /// What was counted.
        what: &'static str,
        /// The size that fits.
        expected: usize,
        /// The size that was given.
        found: usize,
    },
    /// An index lies past the end.
    #[error("{what} index {index} is out of range: there are {count}")]
    Index {
        /// What was indexed.
        what: &'static str,
        /// The index, from 0.
        index: usize,
        /// How many there are.
        count: usize,
    },
}

impl Error {
    /// Checks that two sizes are equal.
    ///
    /// # Errors
    /// [`Error::Size`] if they are not.
    pub fn check_size(what: &'static str, expected: usize, found: usize) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::Size { what, expected, found }) }
    }

    /// Checks that every index is below `count`.
    ///
    /// # Errors
    /// [`Error::Index`] for the first that is not.
    pub fn check_indices(what: &'static str, indices: &[usize], count: usize) -> Result<(), Self> {
        match indices.iter().find(|&&index| index >= count) {
            Some(&index) => Err(Self::Index { what, index, count }),
            None => Ok(()),
        }
    }
}
