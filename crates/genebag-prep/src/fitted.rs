use std::sync::Arc;

use genebag_core::{Error as Shape, Samples};

use crate::{Error, Prepared};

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
}

impl FittedStep {
    /// Checks the step against the genes that reach it, and returns the number that leave it.
    fn check(&self, genes: usize) -> Result<usize, Error> {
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
            _ => Ok(genes),
        }
    }

    fn mixes_genes(&self) -> bool {
        matches!(self, Self::LogCpm | Self::Quantile(_) | Self::Rank | Self::SampleZ)
    }
}

/// Fitted steps, ready to apply to any samples.
#[derive(Clone, Debug, PartialEq)]
pub struct FittedPrep {
    gene_count: usize,
    steps: Vec<FittedStep>,
}

impl FittedPrep {
    /// Assembles steps, such as stored ones, for samples of `gene_count` genes.
    ///
    /// # Errors
    /// If a step has the wrong size or a number that is not finite.
    pub fn new(gene_count: usize, steps: Vec<FittedStep>) -> Result<Self, Error> {
        steps.iter().try_fold(gene_count, |genes, step| step.check(genes))?;
        Ok(Self { gene_count, steps })
    }

    /// The steps in order.
    pub fn steps(&self) -> &[FittedStep] {
        &self.steps
    }

    /// For each gene that comes out, its index among those that go in.
    pub fn genes(&self) -> Vec<usize> {
        genes_after(&self.steps, self.gene_count)
    }

    /// The incoming genes that a step reads to treat a sample as a whole, as `sample-z` does.
    pub fn genes_read_together(&self) -> Vec<usize> {
        let first = self.steps.iter().position(FittedStep::mixes_genes);
        first.map_or(Vec::new(), |first| genes_after(&self.steps[..first], self.gene_count))
    }

    /// A view of `samples` with the steps applied. Each sample's values depend on it alone.
    ///
    /// # Errors
    /// If the number of genes differs from the training samples', or a value does not suit a step.
    pub fn apply<'a>(&self, samples: &'a dyn Samples) -> Result<Prepared<'a>, Error> {
        Shape::check_size("genes", self.gene_count, samples.gene_count())?;
        self.steps.iter().try_fold(Prepared::new(samples), Prepared::then)
    }
}

fn genes_after(steps: &[FittedStep], gene_count: usize) -> Vec<usize> {
    steps.iter().fold((0..gene_count).collect(), |genes: Vec<usize>, step| match step {
        FittedStep::Keep(kept) => kept.iter().map(|&gene| genes[gene]).collect(),
        _ => genes,
    })
}
