use std::fmt;
use std::str::FromStr;

use genebag_core::{Labels, Samples};

use crate::moments::Classes;
use crate::{Error, GeneRanking, between_within, golub, order, welch};

/// A score that ranks each gene on its own.
///
/// Under every filter, genes that separate the classes with no spread come first; genes that score
/// 0 and then constant genes come last. Scores are compared after rounding to `f32` and a tie goes
/// to the earlier gene, so that rounding noise decides nothing.
///
/// With more than two classes, `Golub` and `Welch` rank each class against the rest. The classes
/// then take turns, in the order of their first samples, to pick their best remaining gene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// `golub`: (μ⁺ − μ⁻) / (σ⁺ + σ⁻). The i-th highest positive score is paired with the i-th
    /// lowest negative one, and the larger in absolute value goes first.
    Golub,
    /// `welch`: Welch's t, positive if the positive class is higher, ranked by absolute value.
    Welch,
    /// `bw`: the sum of squares between classes over that within them. It has no sign.
    BetweenWithin,
}

type Ranker = fn(&Classes, usize) -> Result<GeneRanking, Error>;

impl Filter {
    /// Every filter.
    pub const ALL: &[Self] = &[Self::Golub, Self::Welch, Self::BetweenWithin];

    fn definition(self) -> (&'static str, Ranker) {
        match self {
            Self::Golub => ("golub", golub::rank),
            Self::Welch => ("welch", welch::rank),
            Self::BetweenWithin => ("bw", between_within::rank),
        }
    }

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
        let (_, rank) = self.definition();
        rank(&Classes::new(x, labels)?, keep.min(x.gene_count()))
    }
}

impl FromStr for Filter {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL
            .iter()
            .find(|filter| filter.definition().0.eq_ignore_ascii_case(name.trim()))
            .copied()
            .ok_or_else(|| Error::UnknownFilter { name: name.to_owned() })
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.definition().0)
    }
}
