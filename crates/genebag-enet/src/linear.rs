use std::sync::Arc;

use genebag_core::Matrix;

/// Scores that are linear in some of the genes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Linear {
    /// Steps that use the same genes share the list, which under a ridge is a long one.
    pub(crate) genes: Arc<[usize]>,
    /// A row for each score, and a column for each of the genes.
    pub(crate) weights: Matrix,
    pub(crate) intercepts: Vec<f64>,
}

impl Linear {
    /// Adding one number to several classes' scores changes no probability, so their intercepts are
    /// made to sum to 0.
    pub(crate) fn new(genes: Arc<[usize]>, weights: Matrix, mut intercepts: Vec<f64>) -> Self {
        if intercepts.len() > 1 {
            let mean = intercepts.iter().sum::<f64>() / intercepts.len() as f64;
            for intercept in &mut intercepts {
                *intercept -= mean;
            }
        }
        Self { genes, weights, intercepts }
    }

    /// The scores of a sample with these values of the model's genes.
    pub(crate) fn score(&self, values: &[f64], scores: &mut [f64]) {
        for (index, score) in scores.iter_mut().enumerate() {
            *score = self.intercepts[index] + genebag_linalg::dot(self.weights.row(index), values);
        }
    }
}
