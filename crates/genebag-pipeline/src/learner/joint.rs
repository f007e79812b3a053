//! Linear members that are fitted for all classes at once, sorted into a block for each class.

use genebag_core::{Matrix, Samples};

use super::members::Linear;
use super::{Members, Stored, TestSamples};
use crate::Error;
use crate::score_scale::ScoreScales;

#[derive(Default)]
pub(super) struct JointMembers {
    /// For each score, the members' weights one after another, and their biases.
    blocks: Vec<(Vec<f64>, Vec<f64>)>,
    genes: usize,
    unconverged: usize,
}

impl JointMembers {
    /// The next member, with a row of weights and a bias for each score.
    pub(super) fn add(&mut self, weights: &Matrix, biases: &[f64], converged: bool) {
        self.blocks.resize(biases.len(), Default::default());
        for (score, (all_weights, all_biases)) in self.blocks.iter_mut().enumerate() {
            all_weights.extend_from_slice(weights.row(score));
            all_biases.push(biases[score]);
        }
        self.genes = weights.columns();
        self.unconverged += usize::from(!converged);
    }

    pub(super) fn finish(mut self) -> Result<Vec<Box<dyn Members>>, Error> {
        let mut blocks: Vec<Box<dyn Members>> = Vec::new();
        for (weights, biases) in self.blocks {
            let linear =
                Linear { weights: Matrix::new(biases.len(), self.genes, weights)?, biases };
            // The blocks come from the same fits, so only the first counts them.
            blocks.push(Box::new(Block {
                linear,
                unconverged: std::mem::take(&mut self.unconverged),
            }));
        }
        Ok(blocks)
    }
}

struct Block {
    linear: Linear,
    unconverged: usize,
}

impl Members for Block {
    fn score(&self, test: TestSamples<'_>) -> Result<Matrix, Error> {
        self.linear.score(test)
    }

    fn stored(&self, train: &dyn Samples) -> Result<Stored, Error> {
        self.linear.stored(train)
    }

    fn scales(&self, train: &dyn Samples, gram: Option<&Matrix>) -> Result<ScoreScales, Error> {
        self.linear.scales(train, gram)
    }

    fn unconverged(&self) -> usize {
        self.unconverged
    }
}
