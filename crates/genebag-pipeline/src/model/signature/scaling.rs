//! The mean and the deviation by which a model standardises each gene.

use genebag_prep::{FittedPrep, FittedStep};

use crate::Error;

/// The prep, cut at its last `gene-z`.
pub(super) struct Scaling<'a> {
    /// The steps that give x.
    pub(super) before: &'a [FittedStep],
    /// The steps that act on (x − mean)/sd. Usually there are none.
    pub(super) after: &'a [FittedStep],
    /// Without `gene-z`, the means only stand in for missing values.
    pub(super) is_standardised: bool,
    /// For each gene of the training data. `None` if it was dropped or constant.
    statistics: Vec<Option<(f64, f64)>>,
}

impl<'a> Scaling<'a> {
    pub(super) fn of(prep: &'a FittedPrep, gene_count: usize) -> Result<Self, Error> {
        let steps = prep.steps();
        let cut = steps.iter().rposition(|step| matches!(step, FittedStep::GeneZ { .. }));
        let is_standardised = cut.is_some();
        let cut = cut.or(steps.iter().rposition(|step| matches!(step, FittedStep::Impute(_))));
        let (before, rest) = steps.split_at(cut.unwrap_or(steps.len()));

        let mut statistics = vec![None; gene_count];
        let genes = FittedPrep::new(gene_count, before.to_vec())?.genes();
        for (place, gene) in genes.into_iter().enumerate() {
            statistics[gene] = match rest.first() {
                Some(FittedStep::GeneZ { means, factors }) => {
                    (factors[place] != 0.0).then(|| (means[place], factors[place].recip()))
                }
                Some(FittedStep::Impute(means)) => Some((means[place], 1.0)),
                _ => Some((0.0, 1.0)),
            };
        }
        Ok(Self { before, after: rest.get(1..).unwrap_or_default(), is_standardised, statistics })
    }

    pub(super) fn mean_and_sd(&self, gene: usize) -> Option<(f64, f64)> {
        self.statistics[gene]
    }

    /// The prepared value of a gene whose x is at its mean.
    pub(super) fn origin(&self, gene: usize) -> f64 {
        self.statistics[gene].filter(|_| !self.is_standardised).map_or(0.0, |(mean, _)| mean)
    }

    /// Whether the classifier reads (x − mean)/sd as it is.
    pub(super) fn is_last(&self) -> bool {
        self.after.iter().all(|step| matches!(step, FittedStep::Keep(_) | FittedStep::Impute(_)))
    }
}
