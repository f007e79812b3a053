//! The members of all two-class problems, as a model keeps them.

use genebag_core::{Matrix, SampleSubset, Samples};
use genebag_svm::Kernel;

use super::members::{Coefficients, Stored, affine};
use super::pairs::PairLists;
use crate::Error;

/// Members that need no training set any more. There is one entry for each two-class problem.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Classifier {
    /// The weights apply to the features.
    Linear(Vec<Scorer>),
    /// The weights apply to the kernel values against support vectors, which the problems share.
    Kernel { kernel: Kernel, vectors: Matrix, problems: Vec<KernelScorer> },
    /// The pairs are of features.
    Pairs(Vec<PairLists>),
}

/// A row of weights and a bias for each member of one problem, the single classifier first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Scorer {
    pub(crate) weights: Matrix,
    pub(crate) biases: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KernelScorer {
    /// For each column of the weights, its row among the support vectors.
    pub(crate) support: Vec<usize>,
    pub(crate) scorer: Scorer,
}

impl Classifier {
    /// From each problem's batches.
    pub(crate) fn new(problems: Vec<Vec<Stored>>, train: &dyn Samples) -> Result<Self, Error> {
        let (mut weighted, mut paired) = (Vec::new(), Vec::new());
        for batches in problems {
            let (mut weights, mut pairs) = (Vec::new(), Vec::new());
            for batch in batches {
                match batch {
                    Stored::Weights(coefficients) => weights.push(coefficients),
                    Stored::Pairs(lists) => pairs.push(PairLists(lists)),
                }
            }
            if pairs.is_empty() {
                weighted.push(weights);
            } else {
                paired.push(PairLists::join(pairs));
            }
        }
        if paired.is_empty() { Self::of_weights(weighted, train) } else { Ok(Self::Pairs(paired)) }
    }

    fn of_weights(problems: Vec<Vec<Coefficients>>, train: &dyn Samples) -> Result<Self, Error> {
        let kernel = problems.iter().flatten().find_map(|batch| batch.kernel);
        let scorers = problems.into_iter().map(Scorer::join).collect::<Result<_, _>>()?;
        let Some(kernel) = kernel else { return Ok(Self::Linear(scorers)) };

        let is_used = |&sample: &usize| scorers.iter().any(|scorer| scorer.weighs(sample));
        let used: Vec<usize> = (0..train.sample_count()).filter(is_used).collect();
        let mut problems = Vec::new();
        for scorer in scorers {
            let support: Vec<usize> =
                (0..used.len()).filter(|&at| scorer.weighs(used[at])).collect();
            let samples: Vec<usize> = support.iter().map(|&at| used[at]).collect();
            let weights = scorer.weights.pick_genes(&samples)?.to_matrix();
            problems.push(KernelScorer { support, scorer: Scorer { weights, ..scorer } });
        }
        Ok(Self::Kernel { kernel, vectors: SampleSubset::new(train, &used)?.to_matrix(), problems })
    }

    pub(crate) fn scorers(&self) -> Vec<&Scorer> {
        match self {
            Self::Linear(scorers) => scorers.iter().collect(),
            Self::Kernel { problems, .. } => problems.iter().map(|it| &it.scorer).collect(),
            Self::Pairs(_) => Vec::new(),
        }
    }

    pub(crate) fn scorers_mut(&mut self) -> Vec<&mut Scorer> {
        match self {
            Self::Linear(scorers) => scorers.iter_mut().collect(),
            Self::Kernel { problems, .. } => problems.iter_mut().map(|it| &mut it.scorer).collect(),
            Self::Pairs(_) => Vec::new(),
        }
    }

    /// For each problem, its number of members.
    pub(crate) fn member_counts(&self) -> Vec<usize> {
        match self {
            Self::Pairs(problems) => problems.iter().map(|lists| lists.0.len()).collect(),
            _ => self.scorers().iter().map(|scorer| scorer.biases.len()).collect(),
        }
    }

    /// For each problem, samples by members.
    pub(crate) fn score(&self, samples: &dyn Samples) -> Result<Vec<Matrix>, Error> {
        match self {
            Self::Linear(scorers) => scorers.iter().map(|scorer| scorer.score(samples)).collect(),
            Self::Kernel { kernel, vectors, problems } => {
                let values = kernel.matrix(samples, vectors)?;
                let mut scores = Vec::new();
                for KernelScorer { support, scorer } in problems {
                    scores.push(scorer.score(&values.pick_genes(support)?.to_matrix())?);
                }
                Ok(scores)
            }
            Self::Pairs(problems) => Ok(problems.iter().map(|it| it.mean_votes(samples)).collect()),
        }
    }
}

impl Scorer {
    /// Each batch starts with the single classifier, which is kept once.
    fn join(batches: Vec<Coefficients>) -> Result<Self, Error> {
        let (mut weights, mut biases, mut width) = (Vec::new(), Vec::new(), 0);
        for batch in batches {
            let first = usize::from(!biases.is_empty());
            width = batch.weights.columns();
            weights.extend_from_slice(&batch.weights.as_slice()[first * width..]);
            biases.extend_from_slice(&batch.biases[first..]);
        }
        Ok(Self { weights: Matrix::new(biases.len(), width, weights)?, biases })
    }

    pub(crate) fn weighs(&self, column: usize) -> bool {
        self.weights.iter_rows().any(|row| row[column] != 0.0)
    }

    fn score(&self, samples: &dyn Samples) -> Result<Matrix, Error> {
        affine(samples, &self.weights, &self.biases)
    }
}
