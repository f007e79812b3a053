//! Members that vote by pairs of genes.

use genebag_core::{Matrix, Samples};
use genebag_tsp::{Pair, mean_vote};

use super::members::{Members, Stored, TestSamples};
use crate::Error;

/// A list of pairs for each member of one two-class problem, the single classifier first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PairLists(pub(crate) Vec<Vec<Pair>>);

impl PairLists {
    /// The single classifier's pairs.
    pub(crate) fn single(&self) -> &[Pair] {
        self.0.first().map_or(&[], Vec::as_slice)
    }

    /// Samples by members.
    pub(super) fn mean_votes(&self, samples: &dyn Samples) -> Matrix {
        let mut scores = Matrix::zeros(samples.sample_count(), self.0.len());
        let mut values = vec![0.0; samples.gene_count()];
        for sample in 0..samples.sample_count() {
            samples.read(sample, 0, &mut values);
            for (score, pairs) in scores.row_mut(sample).iter_mut().zip(&self.0) {
                *score = mean_vote(pairs, &values);
            }
        }
        scores
    }

    /// Each batch starts with the single classifier, which is kept once.
    pub(super) fn join(batches: Vec<Self>) -> Self {
        let mut lists = Vec::new();
        for batch in batches {
            lists.extend(batch.0.into_iter().skip(usize::from(!lists.is_empty())));
        }
        Self(lists)
    }
}

impl Members for PairLists {
    fn score(&self, test: TestSamples<'_>) -> Result<Matrix, Error> {
        Ok(self.mean_votes(test.values))
    }

    fn stored(&self, _: &dyn Samples) -> Result<Stored, Error> {
        Ok(Stored::Pairs(self.0.clone()))
    }
}
