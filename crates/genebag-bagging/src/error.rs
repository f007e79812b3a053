use std::str::FromStr;

use crate::Rule;

/// Bags that cannot be drawn, or a rule that does not exist.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// There is nothing to draw from.
    #[error("there are no samples to draw bags from")]
    NoSamples,
    /// No bag can hold every class.
    #[error("class {class} has no sample to draw")]
    ClassAbsent {
        /// The class, from 0.
        class: usize,
    },
    /// The counts would not fit in memory.
    #[error("{bags} bags of {samples} samples do not fit in memory; ask for fewer")]
    TooManyBags {
        /// The number of bags.
        bags: usize,
        /// The number of samples.
        samples: usize,
    },
    /// A name is not that of a [`Rule`].
    #[error("`{name}` is not a rule; use one of {}", Rule::names())]
    UnknownRule {
        /// The name as it was written.
        name: String,
    },
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL
            .iter()
            .copied()
            .find(|rule| rule.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| Error::UnknownRule { name: name.to_owned() })
    }
}
