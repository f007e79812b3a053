use genebag_core::{Error as Shape, Samples, Stop};

use crate::{Error, FittedStep, Prepared};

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

    /// The steps up to `gene-z`. That also fills in missing values, and this part of it stays.
    #[doc(hidden)]
    pub fn before_gene_z(&self) -> Vec<FittedStep> {
        let mut before = Vec::new();
        for step in self.steps() {
            if let FittedStep::GeneZ { means, .. } = step {
                before.push(FittedStep::Impute(means.clone()));
                break;
            }
            before.push(step.clone());
        }
        before
    }

    /// For each gene that comes out, its index among those that go in.
    pub fn genes(&self) -> Vec<usize> {
        genes_after(&self.steps, self.gene_count)
    }

    /// The incoming genes that a step reads to treat a sample as a whole, as `sample-z` does,
    /// and those of `reference`.
    pub fn genes_read_together(&self) -> Vec<usize> {
        let first = self.steps.iter().position(FittedStep::mixes_genes);
        let mut genes = self.reference_genes();
        genes.extend(first.iter().flat_map(|&at| genes_after(&self.steps[..at], self.gene_count)));
        genes.sort_unstable();
        genes.dedup();
        genes
    }

    /// The incoming genes that `reference` subtracts.
    #[doc(hidden)]
    pub fn reference_genes(&self) -> Vec<usize> {
        let mut references = Vec::new();
        for (at, step) in self.steps.iter().enumerate() {
            if let FittedStep::Reference { genes, .. } = step {
                let incoming = genes_after(&self.steps[..at], self.gene_count);
                references.extend(genes.iter().map(|&gene| incoming[gene]));
            }
        }
        references.sort_unstable();
        references.dedup();
        references
    }

    /// A view of `samples` with the steps applied. Each sample's values depend on it alone.
    ///
    /// # Errors
    /// If the number of genes differs from the training samples', or a value does not suit a step.
    pub fn apply<'a>(&self, samples: &'a dyn Samples) -> Result<Prepared<'a>, Error> {
        self.apply_until(samples, &Stop::new())
    }

    /// As [`Self::apply`].
    ///
    /// # Errors
    /// Also if `stop` is requested.
    #[doc(hidden)]
    pub fn apply_until<'a>(
        &self,
        samples: &'a dyn Samples,
        stop: &Stop,
    ) -> Result<Prepared<'a>, Error> {
        self.apply_in_groups(samples, &[], stop)
    }

    /// As [`Self::apply_until`]. If `groups` has each sample's group, each group's mean is
    /// subtracted ahead of the first step that holds the genes' means, or else after the last.
    ///
    /// # Errors
    /// Also if there are groups, and not one for each sample.
    #[doc(hidden)]
    pub fn apply_in_groups<'a>(
        &self,
        samples: &'a dyn Samples,
        mut groups: &[usize],
        stop: &Stop,
    ) -> Result<Prepared<'a>, Error> {
        Shape::check_size("genes", self.gene_count, samples.gene_count())?;
        let mut prepared = Prepared::new(samples);
        for step in &self.steps {
            if step.holds_means() {
                prepared = prepared.centred(std::mem::take(&mut groups))?;
            }
            prepared = prepared.then(step, stop)?;
        }
        prepared.centred(groups)
    }
}

fn genes_after(steps: &[FittedStep], gene_count: usize) -> Vec<usize> {
    steps.iter().fold((0..gene_count).collect(), |genes: Vec<usize>, step| match step {
        FittedStep::Keep(kept) => kept.iter().map(|&gene| genes[gene]).collect(),
        _ => genes,
    })
}
