use genebag_core::{Error as Shape, Matrix, Samples};

use crate::Error;
use crate::linear::Linear;
use crate::penalty::Penalty;

/// One fitted model. A score is an intercept plus the sum of weight × value over the genes in use.
///
/// With two classes there is one score, the log odds of class 1. With more there is one for each
/// class, and a class's probability is in proportion to the exponential of its score.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub(crate) penalty: Penalty,
    /// How many genes the samples have, in use or not.
    pub(crate) gene_count: usize,
    pub(crate) model: Linear,
    pub(crate) converged: bool,
}

impl Step {
    /// The strength of the penalty. It is 0 on a path where no gene tells anything of the classes.
    pub fn lambda(&self) -> f64 {
        self.penalty.lambda
    }

    /// The genes in use, in rising order.
    pub fn genes(&self) -> &[usize] {
        &self.model.genes
    }

    /// A row for each score, and a column for each of [`genes`](Self::genes).
    pub fn weights(&self) -> &Matrix {
        &self.model.weights
    }

    /// One for each score. Beyond two classes they sum to 0.
    pub fn intercepts(&self) -> &[f64] {
        &self.model.intercepts
    }

    /// Whether the solver met its tolerance. If not, this is the best model that it found.
    pub fn converged(&self) -> bool {
        self.converged
    }

    /// A row for each sample, and a column for each score. Only the genes in use are read.
    ///
    /// # Errors
    /// If the number of genes is not that of the training samples, or a score is not finite.
    pub fn scores(&self, samples: &dyn Samples) -> Result<Matrix, Error> {
        Ok(Self::scores_of_all(std::slice::from_ref(self), samples)?.swap_remove(0))
    }

    pub(crate) fn scores_of_all(
        steps: &[Self],
        samples: &dyn Samples,
    ) -> Result<Vec<Matrix>, Error> {
        let mut in_use = vec![false; samples.gene_count()];
        for step in steps {
            Shape::check_size("genes", step.gene_count, samples.gene_count())?;
            for &gene in step.genes() {
                in_use[gene] = true;
            }
        }
        let genes: Vec<usize> = (0..in_use.len()).filter(|&gene| in_use[gene]).collect();

        let empty = |step: &Self| Matrix::zeros(samples.sample_count(), step.intercepts().len());
        let mut scores: Vec<Matrix> = steps.iter().map(empty).collect();
        let (mut gathered, mut by_gene) = (vec![0.0; genes.len()], vec![0.0; in_use.len()]);
        for sample in 0..samples.sample_count() {
            samples.gather(sample, &genes, &mut gathered);
            for (&gene, &value) in genes.iter().zip(&gathered) {
                by_gene[gene] = value;
            }
            for (step, scores) in steps.iter().zip(&mut scores) {
                for (value, &gene) in gathered.iter_mut().zip(step.genes()) {
                    *value = by_gene[gene];
                }
                step.model.score(&gathered, scores.row_mut(sample));
            }
        }
        let are_finite = scores.iter().all(|scores| genebag_linalg::all_finite(scores.as_slice()));
        if are_finite { Ok(scores) } else { Err(Error::NotFinite) }
    }
}
