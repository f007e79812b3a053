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
    /// For each gene of the training data.
    pub(super) genes: Vec<GeneScaling>,
}

/// The classifier reads (x − mean) × factor + origin, and `origin` for a missing value.
#[derive(Clone, Copy, Default)]
pub(super) struct GeneScaling {
    pub(super) mean: f64,
    /// 0 for a gene that is constant, or that `vary` removed.
    pub(super) factor: f64,
    pub(super) origin: f64,
}

impl<'a> Scaling<'a> {
    pub(super) fn of(steps: &'a [FittedStep], gene_count: usize) -> Result<Self, Error> {
        let is_gene_z = |step: &FittedStep| matches!(step, FittedStep::GeneZ { .. });
        let end = steps.iter().rposition(is_gene_z).map_or(steps.len(), |last| last + 1);
        let (mut before, after) = steps.split_at(end);
        let (mut standardising, mut filling) = (None, None);
        if let [earlier @ .., FittedStep::GeneZ { means, factors }] = before {
            (before, standardising) = (earlier, Some((means, factors)));
        }
        // Adapting a model without `gene-z` gives it both: one fills, and the other only shifts.
        if let [earlier @ .., FittedStep::Impute(means)] = before {
            (before, filling) = (earlier, Some(means));
        }

        let mut genes = vec![GeneScaling::default(); gene_count];
        let reaching = FittedPrep::new(gene_count, before.to_vec())?.genes();
        for (at, gene) in reaching.into_iter().enumerate() {
            let (centre, factor) =
                standardising.map_or((0.0, 1.0), |(means, factors)| (means[at], factors[at]));
            let mean = filling.map_or(centre, |means| means[at]);
            genes[gene] = GeneScaling { mean, factor, origin: (mean - centre) * factor };
        }
        Ok(Self { before, after, is_standardised: filling.is_none(), genes })
    }

    /// The prep, cut where a batch's own means and deviations apply.
    pub(super) fn at_first_gene_z(
        steps: &'a [FittedStep],
        gene_count: usize,
    ) -> Result<Self, Error> {
        let first = steps.iter().position(|step| matches!(step, FittedStep::GeneZ { .. }));
        let (leading, after) = steps.split_at(first.map_or(steps.len(), |first| first + 1));
        Ok(Self { after, ..Self::of(leading, gene_count)? })
    }

    /// Whether the classifier reads (x − mean)/sd as it is.
    pub(super) fn is_last(&self) -> bool {
        self.after.iter().all(|step| matches!(step, FittedStep::Keep(_) | FittedStep::Impute(_)))
    }
}
