//! The filters. Each is one file here and one entry of [`Filter::ALL`].

mod between_within;
mod golub;
mod welch;

use std::fmt;
use std::str::FromStr;

use genebag_core::{Labels, Samples};

use crate::moments::Classes;
use crate::{Error, GeneRanking, order};

/// A score that ranks each gene on its own.
///
/// Under every filter, genes that separate the classes with no spread come first; genes that score
/// 0 and then constant genes come last. Scores are compared after rounding to `f32` and a tie goes
/// to the earlier gene, so that rounding noise decides nothing.
///
/// With more than two classes, `golub` and `welch` rank each class against the rest. The classes
/// then take turns, in the order of their first samples, to pick their best remaining gene.
#[derive(Clone, Copy)]
pub struct Filter {
    name: &'static str,
    /// Gives the first so many genes of the order.
    rank: fn(&Classes, usize) -> Result<GeneRanking, Error>,
}

impl Filter {
    /// Every filter.
    pub const ALL: &[Self] = &[Self::GOLUB, Self::WELCH, Self::BETWEEN_WITHIN];

    pub(crate) fn names() -> String {
        Self::ALL.iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
    }

    /// The first `keep` genes of the full order, or all if there are fewer. Each value of `x` is
    /// read once.
    ///
    /// # Errors
    /// If the labels do not match the samples, there are not two classes or more with a sample
    /// each, or a value is missing or infinite.
    pub fn rank(
        &self,
        x: &dyn Samples,
        labels: &Labels,
        keep: usize,
    ) -> Result<GeneRanking, Error> {
        order::check_gene_count(x.gene_count())?;
        (self.rank)(&Classes::new(x, labels)?, keep.min(x.gene_count()))
    }
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL
            .iter()
            .find(|filter| filter.name.eq_ignore_ascii_case(name.trim()))
            .copied()
            .ok_or_else(|| Error::UnknownFilter { name: name.to_owned() })
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Filter").field(&self.name).finish()
    }
}

impl PartialEq for Filter {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Filter {}
