//! Gradients in double precision, from the samples' own values: for the first λ and the last check.

use genebag_core::{Matrix, Samples};
use genebag_linalg::add_scaled;

use crate::linear::Linear;
use crate::penalty::Penalty;
use crate::response::Response;

pub(crate) struct ExactGradients {
    /// How fast the loss falls with each weight of the model, for centred genes.
    pub(crate) gradients: Matrix,
    deviations: Vec<f64>,
}

impl ExactGradients {
    pub(crate) fn new(samples: &dyn Samples, response: &Response, model: &Linear) -> Self {
        let (score_count, gene_count) = (model.intercepts.len(), model.genes.len());
        let mut gradients = Matrix::zeros(score_count, gene_count);
        let [mut residuals, mut residual_sums] = std::array::from_fn(|_| vec![0.0; score_count]);
        let [mut origins, mut values, mut means, mut squares] =
            std::array::from_fn(|_| vec![0.0; gene_count]);
        samples.gather(0, &model.genes, &mut origins);
        for (sample, &weight) in response.weights.iter().enumerate() {
            samples.gather(sample, &model.genes, &mut values);
            model.score(&values, &mut residuals);
            response.scores_to_residuals(sample, &mut residuals);
            for gene in 0..gene_count {
                values[gene] -= origins[gene];
                means[gene] += weight * values[gene];
                squares[gene] += weight * values[gene] * values[gene];
            }
            for (score, &residual) in residuals.iter().enumerate() {
                add_scaled(gradients.row_mut(score), residual, &values);
                residual_sums[score] += residual;
            }
        }
        for (score, sum) in residual_sums.iter().enumerate() {
            add_scaled(gradients.row_mut(score), -sum, &means);
        }
        let variances = squares.iter().zip(&means).map(|(square, mean)| square - mean * mean);
        Self { gradients, deviations: variances.map(|variance| variance.max(0.0).sqrt()).collect() }
    }

    /// Whether the model's genes meet the KKT conditions, give or take the solver's rounding.
    pub(crate) fn confirm(&self, model: &Linear, penalty: Penalty, response: &Response) -> bool {
        let rounding = 10.0 * response.resolution();
        for (gradients, weights) in self.gradients.iter_rows().zip(model.weights.iter_rows()) {
            for (gene, &weight) in weights.iter().enumerate() {
                let smooth = gradients[gene] - penalty.ridge() * weight;
                let violation = if weight == 0.0 {
                    smooth.abs() - penalty.lasso()
                } else {
                    (smooth - penalty.lasso().copysign(weight)).abs()
                };
                if violation.is_nan()
                    || violation > penalty.allowance() + rounding * self.deviations[gene]
                {
                    return false;
                }
            }
        }
        true
    }
}
