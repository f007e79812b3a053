//! Logistic regression on a few columns, with a ridge penalty.

use genebag_core::Matrix;
use genebag_linalg::{Cholesky, add_scaled, dot};
use genebag_metrics::log_loss;

const NEWTON_STEPS: usize = 100;
const HALVINGS: i32 = 40;

/// The intercept and then a weight for each column, which minimise −Σ log-likelihood + ½‖weights‖².
///
/// The penalty keeps them finite where the columns separate the classes or repeat each other.
pub(super) fn fit(design: &Matrix, positive: &[bool]) -> Vec<f64> {
    let with_ones = |row, column| if column == 0 { 1.0 } else { design[(row, column - 1)] };
    let design = Matrix::from_fn(design.rows(), design.columns() + 1, with_ones);
    let problem = Problem { design, positive };

    let mut coefficients = vec![0.0; problem.design.columns()];
    let mut loss = problem.loss(&coefficients);
    for _ in 0..NEWTON_STEPS {
        let Some((step, gain)) = problem.newton_step(&coefficients) else { break };
        // So near the minimum the loss cannot show a gain, and the full step is safe.
        if gain < 1e-10 * loss {
            add_scaled(&mut coefficients, 1.0, &step);
            break;
        }
        let trial = |halvings| {
            let mut moved = coefficients.clone();
            add_scaled(&mut moved, 0.5_f64.powi(halvings), &step);
            (problem.loss(&moved), moved)
        };
        let Some(lower) = (0..HALVINGS).map(trial).find(|trial| trial.0 < loss) else { break };
        (loss, coefficients) = lower;
    }
    coefficients
}

struct Problem<'a> {
    /// The first column is all ones.
    design: Matrix,
    positive: &'a [bool],
}

impl Problem<'_> {
    fn loss(&self, coefficients: &[f64]) -> f64 {
        let mut loss = dot(&coefficients[1..], &coefficients[1..]) / 2.0;
        for (row, &is_positive) in self.design.iter_rows().zip(self.positive) {
            loss += log_loss(dot(row, coefficients), is_positive);
        }
        loss
    }

    /// The step, and twice the fall in the loss that it predicts. `None` without curvature.
    fn newton_step(&self, coefficients: &[f64]) -> Option<(Vec<f64>, f64)> {
        let size = coefficients.len();
        let mut hessian = Matrix::from_fn(size, size, |i, j| f64::from(i == j && i > 0));
        let mut descent: Vec<f64> = coefficients.iter().map(|weight| -weight).collect();
        descent[0] = 0.0;
        for (row, &is_positive) in self.design.iter_rows().zip(self.positive) {
            let probability = (1.0 + (-dot(row, coefficients)).exp()).recip();
            add_scaled(&mut descent, f64::from(is_positive) - probability, row);
            for (column, value) in row.iter().enumerate() {
                add_scaled(hessian.row_mut(column), probability * (1.0 - probability) * value, row);
            }
        }
        let step = Cholesky::with_eigenvalues_above(0.0, hessian)?.solve(&descent);
        let gain = dot(&step, &descent);
        gain.is_finite().then_some((step, gain))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn twelve_samples() -> (Matrix, Vec<bool>) {
        let value = |row: usize, column: usize| ((row + 1) * (column + 2) % 7) as f64 - 2.5;
        (Matrix::from_fn(12, 3, value), (0..12).map(|row| row % 3 == 0 || row == 4).collect())
    }

    #[test]
    fn it_agrees_with_scikit_learn() {
        // LogisticRegression(C=1, solver="newton-cholesky", tol=1e-14)
        let expected = [0.2044452258, -0.3097758419, -0.5046663494, -0.0696959951];
        let (design, positive) = twelve_samples();
        for (found, expected) in fit(&design, &positive).into_iter().zip(expected) {
            assert!((found - expected).abs() < 1e-8, "{found} for {expected}");
        }
    }

    #[test]
    fn without_columns_it_gives_the_log_odds_of_the_classes() {
        let found = fit(&Matrix::zeros(12, 0), &twelve_samples().1);
        assert!((found[0] - (5.0_f64 / 7.0).ln()).abs() < 1e-10);
    }

    #[test]
    fn equal_columns_that_separate_the_classes_share_a_finite_weight() {
        let design = Matrix::from_fn(40, 2, |row, _| if row < 20 { -1.0 } else { 1.0 });
        let found = fit(&design, &(0..40).map(|row| row >= 20).collect::<Vec<_>>());
        // At the minimum, a weight equals the sum of the residuals times its column.
        let residual = 1.0 / (1.0 + (found[1] + found[2]).exp());
        assert!(found[0].abs() < 1e-9 && (found[1] - found[2]).abs() < 1e-9);
        assert!((found[1] - 40.0 * residual).abs() < 1e-9);
    }
}
