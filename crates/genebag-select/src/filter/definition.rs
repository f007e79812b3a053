use std::fmt;

use crate::GeneRanking;
use crate::moments::{Classes, NotFinite};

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
    pub(super) name: &'static str,
    /// Gives the first so many genes of the order.
    pub(super) rank: fn(&Classes, usize) -> Result<GeneRanking, NotFinite>,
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
