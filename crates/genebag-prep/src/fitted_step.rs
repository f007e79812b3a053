use std::sync::Arc;

use genebag_core::Error as Shape;

use crate::Error;

/// One step with everything that it learned.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FittedStep {
    /// Limits values to a range. `floor` is fitted to this too.
    Clip {
        /// The smallest value that passes.
        low: f64,
        /// The largest value that passes.
        high: f64,
    },
    /// Keeps these genes.
    Keep(Arc<[usize]>),
    /// Logarithm to base 2.
    Log2,
    /// Logarithm to base 10.
    Log10,
    /// log2 of counts per million plus 1.
    LogCpm,
    /// Gives each sample this distribution, in rising order.
    Quantile(Arc<[f64]>),
    /// Scaled ranks within each sample.
    Rank,
    /// Standardises each sample.
    SampleZ,
    /// (x − mean) × factor for each gene; a missing value becomes 0.
    GeneZ {
        /// The training means.
        means: Arc<[f64]>,
        /// One over the training standard deviations; 0 for a constant gene.
        factors: Arc<[f64]>,
    },
    /// Replaces missing values by these means.
    Impute(Arc<[f64]>),
    /// Reverses the sign.
    Negate,
    /// Subtracts each sample's mean of some genes.
    Reference {
        /// Among the genes that reach the step.
        genes: Arc<[usize]>,
        /// Their training means. A missing one is as far from its mean as the others are on average.
        means: Arc<[f64]>,
    },
}

impl FittedStep {
    /// Checks the step against the genes that reach it, and returns the number that leave it.
    pub(crate) fn check(&self, genes: usize) -> Result<usize, Error> {
        let check_list = |list: &[f64]| {
            Shape::check_size("genes", genes, list.len())?;
            let finite = list.iter().fold(true, |all, value| all & value.is_finite());
            if finite { Ok(genes) } else { Err(Error::Invalid("a number that is not finite")) }
        };
        match self {
            Self::Clip { low, high } if !(low.is_finite() && high.is_finite() && low <= high) => {
                Err(Error::Invalid("an empty range"))
            }
            Self::Keep(kept) => {
                Shape::check_indices("gene", kept, genes)?;
                if kept.is_empty() { Err(Error::NothingVaries) } else { Ok(kept.len()) }
            }
            Self::Quantile(list) | Self::Impute(list) => check_list(list),
            Self::GeneZ { means, factors } => check_list(means).and(check_list(factors)),
            Self::Reference { genes: references, means } => {
                Shape::check_indices("reference gene", references, genes)?;
                Shape::check_size("reference means", references.len().max(1), means.len())?;
                let is_finite = means.iter().all(|mean| mean.is_finite());
                if is_finite { Ok(genes) } else { Err(Error::TooLarge) }
            }
            _ => Ok(genes),
        }
    }

    /// Whether it holds the genes' training means.
    #[doc(hidden)]
    pub fn holds_means(&self) -> bool {
        matches!(self, Self::GeneZ { .. } | Self::Impute(_))
    }

    /// Whether a gene's result depends on all other genes of its sample.
    #[doc(hidden)]
    pub fn mixes_genes(&self) -> bool {
        matches!(self, Self::LogCpm | Self::Quantile(_) | Self::Rank | Self::SampleZ)
    }
}
