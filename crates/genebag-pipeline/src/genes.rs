use std::fmt;
use std::str::FromStr;

use genebag_core::Note;

use crate::Error;

/// How many genes a classifier gets. They sort as listed here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Genes {
    /// The first so many in the filter's order.
    Count(usize),
    /// No selection.
    All,
    /// The count that inner cross-validation finds best.
    Tuned,
    /// The mean of linear SVMs over the gene counts, which is one linear model.
    Blend,
    /// The fewest genes that do about as well as the best count in inner cross-validation.
    Smallest,
}

impl Genes {
    /// Parses a list such as `4,16,all`.
    ///
    /// # Errors
    /// If an item is not a count from 1, `all`, `tuned`, `blend` or `smallest`.
    pub fn parse_list(text: &str) -> Result<Vec<Self>, Error> {
        text.split(',').map(str::parse).collect()
    }

    /// Whether it is a count or `all`: a point on the curve over gene counts. The others draw on
    /// that curve, and have probabilities.
    #[doc(hidden)]
    pub fn is_fixed(self) -> bool {
        matches!(self, Self::Count(_) | Self::All)
    }

    /// Whether inner folds choose its count.
    #[doc(hidden)]
    pub fn is_chosen(self) -> bool {
        matches!(self, Self::Tuned | Self::Smallest)
    }

    pub(crate) fn count(self) -> Option<usize> {
        if let Self::Count(count) = self { Some(count) } else { None }
    }

    /// The default counts that are below `available`, and `all`.
    pub(crate) fn curve(available: usize) -> Vec<Self> {
        let counts = (1..=10).map(|power| 1 << power).filter(|&count| count < available);
        counts.map(Self::Count).chain([Self::All]).collect()
    }

    /// Sorts a list, and turns counts beyond the available genes into `all`.
    pub(crate) fn fit_list(
        mut list: Vec<Self>,
        available: usize,
        notes: &mut Vec<Note>,
    ) -> Vec<Self> {
        for genes in &mut list {
            if matches!(*genes, Self::Count(count) if count > available) {
                notes.push(
                    Note::info(format!(
                        "{genes} genes were asked for and {available} exist, so all are used"
                    ))
                    .with_kind("fewer-genes"),
                );
                *genes = Self::All;
            }
        }
        list.sort_unstable();
        list.dedup();
        list
    }
}

impl FromStr for Genes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.trim().to_lowercase().as_str() {
            "all" => Ok(Self::All),
            "tuned" => Ok(Self::Tuned),
            "blend" => Ok(Self::Blend),
            "smallest" => Ok(Self::Smallest),
            count => {
                count.parse().ok().filter(|&count| count > 0).map(Self::Count).ok_or_else(|| {
                    Error::Setting(format!(
                        "`{text}` is not a number of genes; give a count from 1, `all`, `tuned`, \
                         `blend` or `smallest`"
                    ))
                })
            }
        }
    }
}

impl fmt::Display for Genes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::All => f.pad("all"),
            Self::Tuned => f.pad("tuned"),
            Self::Blend => f.pad("blend"),
            Self::Smallest => f.pad("smallest"),
        }
    }
}
