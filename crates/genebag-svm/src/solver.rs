use genebag_core::{Error as Shape, Matrix};

use crate::{Error, Solution, Solutions};

/// The solver of the soft-margin dual problem.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Solver {
    tolerance: f64,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver with the tolerance 1e-6.
    pub fn new() -> Self {
        Self { tolerance: 1e-6 }
    }

    /// Sets the largest violation of the KKT conditions that counts as converged. Solving is an
    /// error unless it is positive and finite.
    #[must_use]
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        Self { tolerance }
    }

    /// Fits one SVM. `bounds` holds each sample's C; 0 leaves the sample out.
    ///
    /// # Errors
    /// If the sizes differ, a value is not finite, or a bound is negative.
    pub fn solve(
        &self,
        gram: &Matrix,
        positive: &[bool],
        bounds: &[f64],
    ) -> Result<Solution, Error> {
        let all = self.solve_many(gram, positive, &Matrix::new(1, bounds.len(), bounds)?, None)?;
        let (bias, converged) = (all.biases[0], all.unconverged == 0);
        Ok(Solution { coefficients: all.coefficients.into_vec(), bias, converged })
    }

    /// Fits one SVM for each row of `bounds`.
    ///
    /// # Errors
    /// If the sizes differ, a value is not finite, or a bound is negative.
    pub fn solve_many(
        &self,
        gram: &Matrix,
        positive: &[bool],
        bounds: &Matrix,
        _start: Option<&Solutions>,
    ) -> Result<Solutions, Error> {
        let n = positive.len();
        Error::check_positive("the tolerance", self.tolerance)?;
        Shape::check_size("rows of the Gram matrix", n, gram.rows())?;
        Shape::check_size("columns of the Gram matrix", n, gram.columns())?;
        Shape::check_size("bounds", n, bounds.columns())?;
        Error::check_finite(gram.as_slice())?;
        if let Some(&value) = bounds.as_slice().iter().find(|b| !(0.0..=f64::MAX).contains(*b)) {
            return Err(Error::Parameter {
                name: "a bound",
                range: "finite and not negative",
                value,
            });
        }
        let mut all = Solutions {
            coefficients: Matrix::zeros(bounds.rows(), n),
            biases: Vec::new(),
            unconverged: 0,
        };
        for (member, bounds) in bounds.iter_rows().enumerate() {
            let (bias, converged) =
                self.smo(gram, positive, bounds, all.coefficients.row_mut(member));
            all.biases.push(bias);
            all.unconverged += usize::from(!converged);
        }
        Ok(all)
    }

    fn smo(
        &self,
        gram: &Matrix,
        positive: &[bool],
        bounds: &[f64],
        beta: &mut [f64],
    ) -> (f64, bool) {
        let n = positive.len();
        let high = |i: usize| if positive[i] { bounds[i] } else { 0.0 };
        let low = |i: usize| if positive[i] { 0.0 } else { -bounds[i] };
        let mut residual: Vec<f64> = positive.iter().map(|&p| if p { 1.0 } else { -1.0 }).collect();
        let mut bias = 0.0;
        for _ in 0..200_000 {
            let by_residual = |a: &usize, b: &usize| residual[*a].total_cmp(&residual[*b]);
            let rising =
                (0..n).filter(|&i| beta[i] < high(i) - 1e-12 * bounds[i]).max_by(by_residual);
            let falling = (0..n).filter(|&j| beta[j] > low(j) + 1e-12 * bounds[j]);
            let (i, lowest) = match (rising, falling.clone().min_by(by_residual)) {
                (Some(i), Some(j)) => (i, j),
                (i, j) => return (i.or(j).map_or(0.0, |i| residual[i]), true),
            };
            bias = (residual[i] + residual[lowest]) / 2.0;
            if residual[i] - residual[lowest] <= self.tolerance {
                return (bias, true);
            }
            let curvature =
                |j: usize| (gram[(i, i)] + gram[(j, j)] - 2.0 * gram[(i, j)]).max(1e-12);
            let gain = |j: usize| (residual[i] - residual[j]).max(0.0).powi(2) / curvature(j);
            let j = falling.max_by(|&a, &b| gain(a).total_cmp(&gain(b))).unwrap_or(lowest);
            let step = ((residual[i] - residual[j]) / curvature(j))
                .min(high(i) - beta[i])
                .min(beta[j] - low(j));
            beta[i] += step;
            beta[j] -= step;
            for ((residual, a), b) in residual.iter_mut().zip(gram.row(i)).zip(gram.row(j)) {
                *residual -= step * (a - b);
            }
        }
        (bias, false)
    }
}
