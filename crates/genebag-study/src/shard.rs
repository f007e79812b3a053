use std::fmt;
use std::str::FromStr;

use crate::Error;

/// One of several equal shares of a study's splits and permutations, written `I/N` with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    number: usize,
    count: usize,
}

impl Shard {
    pub(crate) const WHOLE: Self = Self { number: 1, count: 1 };

    pub(crate) fn number(self) -> usize {
        self.number
    }

    pub(crate) fn count(self) -> usize {
        self.count
    }

    pub(crate) fn holds(self, unit: usize) -> bool {
        unit % self.count == self.number - 1
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text
            .split_once('/')
            .and_then(|(number, count)| number.trim().parse().ok().zip(count.trim().parse().ok()));
        match numbers {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err(Error::Setting(format!(
                "`{text}` is not a shard; write I/N with I from 1 to N, as in 3/8"
            ))),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
