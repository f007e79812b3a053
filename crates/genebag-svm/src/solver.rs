use std::sync::LazyLock;

use genebag_core::{Matrix, Stop};
use pulp::Arch;

use crate::problem::Problem;
use crate::{Error, Solution, Solutions, ensemble};

/// A flag that nobody raises. A fresh one would add an allocation to fits that take microseconds.
static NEVER: LazyLock<Stop> = LazyLock::new(Stop::new);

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

    /// Fits one SVM on a symmetric Gram matrix. `bounds` holds each sample's C; 0 leaves the
    /// sample out. With one class only, the coefficients are 0 and the bias is that class's ±1.
    ///
    /// # Errors
    /// If the sizes differ, a value is not finite, or a bound is negative.
    pub fn solve(
        &self,
        gram: &Matrix,
        positive: &[bool],
        bounds: &[f64],
    ) -> Result<Solution, Error> {
        let all = self.solve_many(gram, positive, &Matrix::new(1, bounds.len(), bounds)?)?;
        let (bias, converged) = (all.biases[0], all.unconverged == 0);
        Ok(Solution { coefficients: all.coefficients.into_vec(), bias, converged })
    }

    /// Fits one SVM for each row of `bounds`, which has a column for each sample.
    ///
    /// The other rows start from the optimum of the first, so put the full training set there.
    /// Large ensembles use the current rayon pool; the number of threads changes no bit.
    ///
    /// # Errors
    /// If the sizes differ, a value is not finite, or a bound is negative.
    pub fn solve_many(
        &self,
        gram: &Matrix,
        positive: &[bool],
        bounds: &Matrix,
    ) -> Result<Solutions, Error> {
        self.solve_many_until(gram, positive, bounds, &NEVER)
    }

    /// As [`Self::solve_many`], looking at `stop` before each row and all through a long fit.
    ///
    /// # Errors
    /// As [`Self::solve_many`], and if `stop` is requested.
    pub fn solve_many_until(
        &self,
        gram: &Matrix,
        positive: &[bool],
        bounds: &Matrix,
        stop: &Stop,
    ) -> Result<Solutions, Error> {
        let problem = Problem::new(gram, positive, bounds, self.tolerance, Arch::new(), stop)?;
        let solutions = ensemble::fit(&problem, bounds);
        // A request cannot be undone, so no fit that it cut short gets past here.
        stop.check()?;
        Ok(solutions)
    }
}
