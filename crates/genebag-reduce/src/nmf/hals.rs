//! Hierarchical alternating least squares, sped up by extrapolating W.

use genebag_core::{Matrix, Stop};
use genebag_linalg::{dot, product_into, row_products};

use super::descent::descend;
use crate::Error;

/// The fit ends once the objective is at most this multiple of its lower bound...
const NEAR_BOUND: f64 = 1.005;
/// ...or `WINDOW` steps have lowered it by no more than this share...
const LEAST_GAIN: f64 = 5e-4;
const WINDOW: usize = 5;
/// ...or after this many steps.
const STEP_LIMIT: usize = 200;

/// The objective's rounding error, as a share of ‖X‖².
const ROUNDING: f64 = 1e-14;

/// Sweeps that reuse one product with X. W is small, so it can be solved almost exactly.
const WEIGHT_SWEEPS: usize = 50;
const BASIS_SWEEPS: usize = 6;
/// The first steps sweep only once. Solving for one factor while the other is still a rough guess
/// leads to worse local minima.
const GENTLE_STEPS: usize = 5;

/// The share of W's last move that is added to it grows by this much with each step that succeeds.
const MOMENTUM_GAIN: f64 = 0.1;
const MOMENTUM_LIMIT: f64 = 0.9;

/// The two factors of `x`, on their way to a minimum of ‖X − W·H‖².
pub(super) struct Factors<'a> {
    x: &'a Matrix,
    squares: f64,
    objective: f64,
    steps: usize,
    /// Wᵀ, components by samples.
    weights: Matrix,
    /// What the last update of Wᵀ gave before it was extrapolated.
    plain_weights: Matrix,
    momentum: f64,
    /// H, components by genes.
    basis: Matrix,
    /// H·Hᵀ.
    basis_gram: Matrix,
    /// Room for the next H.
    trial_basis: Matrix,
    /// Room for Wᵀ·X.
    basis_target: Matrix,
}

impl<'a> Factors<'a> {
    pub(super) fn new(x: &'a Matrix, weights: Matrix, basis: Matrix) -> Result<Self, Error> {
        Ok(Self {
            x,
            squares: dot(x.as_slice(), x.as_slice()),
            objective: f64::INFINITY,
            steps: 0,
            plain_weights: weights.clone(),
            weights,
            momentum: 0.0,
            basis_gram: row_products(&basis, &basis)?,
            trial_basis: basis.clone(),
            basis_target: basis.clone(),
            basis,
        })
    }

    /// Iterates to the end and gives up H. `singular_values` are the leading ones of X, one for
    /// each component.
    pub(super) fn converge(
        mut self,
        singular_values: &[f64],
        stop: &Stop,
    ) -> Result<Matrix, Error> {
        // No factorisation of this rank beats the truncated SVD.
        let bound = self.squares - dot(singular_values, singular_values);
        let good_enough = NEAR_BOUND * bound + ROUNDING * self.squares;
        for _ in 0..STEP_LIMIT / WINDOW {
            let before = self.objective;
            for _ in 0..WINDOW {
                stop.check()?;
                self.step()?;
                if self.objective <= good_enough {
                    return Ok(self.basis);
                }
            }
            if before - self.objective <= LEAST_GAIN * self.objective {
                break;
            }
        }
        Ok(self.basis)
    }

    /// Updates W, carries it further along its last move, and updates H to match. If that
    /// overshoots, the step is taken again without momentum, which cannot raise the objective.
    fn step(&mut self) -> Result<(), Error> {
        let mut plain = self.weights.clone();
        descend(
            &mut plain,
            &self.basis_gram,
            &row_products(&self.basis, self.x)?,
            self.sweeps(WEIGHT_SWEEPS),
        );
        let bold = Matrix::from_fn(plain.rows(), plain.columns(), |row, column| {
            let (now, before) = (plain[(row, column)], self.plain_weights[(row, column)]);
            (now + self.momentum * (now - before)).max(0.0)
        });
        if self.try_weights(&bold)? {
            self.momentum = (self.momentum + MOMENTUM_GAIN).min(MOMENTUM_LIMIT);
        } else {
            self.momentum /= 2.0;
            self.try_weights(&plain)?;
        }
        self.plain_weights = plain;
        self.steps += 1;
        Ok(())
    }

    fn sweeps(&self, usual: usize) -> usize {
        if self.steps < GENTLE_STEPS { 1 } else { usual }
    }

    /// Updates H for `weights`, and keeps both if the objective does not rise.
    fn try_weights(&mut self, weights: &Matrix) -> Result<bool, Error> {
        let weights_gram = row_products(weights, weights)?;
        product_into(weights, self.x, &mut self.basis_target)?;
        self.trial_basis.as_mut_slice().copy_from_slice(self.basis.as_slice());
        let sweeps = self.sweeps(BASIS_SWEEPS);
        descend(&mut self.trial_basis, &weights_gram, &self.basis_target, sweeps);
        let basis_gram = row_products(&self.trial_basis, &self.trial_basis)?;

        let objective = self.squares
            - 2.0 * dot(self.basis_target.as_slice(), self.trial_basis.as_slice())
            + dot(weights_gram.as_slice(), basis_gram.as_slice());
        Error::check_finite(&[objective])?;
        if objective > self.objective {
            return Ok(false);
        }
        std::mem::swap(&mut self.basis, &mut self.trial_basis);
        self.weights.clone_from(weights);
        (self.basis_gram, self.objective) = (basis_gram, objective);
        Ok(true)
    }
}

#[cfg(test)]
mod tests {
    use genebag_core::Seed;
    use genebag_linalg::Svd;

    use super::*;
    use crate::nmf::start::nndsvda;

    fn squared_error(x: &Matrix, weights: &Matrix, basis: &Matrix) -> f64 {
        let errors = Matrix::from_fn(x.rows(), x.columns(), |sample, gene| {
            let terms = (0..basis.rows()).map(|part| weights[(part, sample)] * basis[(part, gene)]);
            x[(sample, gene)] - terms.sum::<f64>()
        });
        errors.as_slice().iter().map(|error| error * error).sum()
    }

    #[test]
    fn the_objective_never_rises_and_the_factors_stay_non_negative() {
        let mut overshoots = 0;
        for (samples, genes, rank, scale) in [(12, 75, 5, 1.0), (40, 9, 4, 1e4), (6, 33, 3, 1e-3)] {
            let mut draws = Seed::new(genes as u64).draws();
            let x = Matrix::from_fn(samples, genes, |_, _| scale * draws.normal().exp());
            let (weights, basis) = nndsvda(&x, &Svd::of(&x, rank).unwrap());
            let start = squared_error(&x, &weights, &basis);
            let mut factors = Factors::new(&x, weights, basis).unwrap();
            let mut previous = start;
            for _ in 0..60 {
                let momentum = factors.momentum;
                factors.step().unwrap();
                overshoots += usize::from(factors.momentum < momentum);

                let objective = squared_error(&x, &factors.weights, &factors.basis);
                assert!(objective <= previous * (1.0 + 1e-12));
                assert!((objective / factors.objective - 1.0).abs() < 1e-10);
                let mut entries = factors.weights.as_slice().iter().chain(factors.basis.as_slice());
                assert!(entries.all(|&entry| entry >= 0.0));
                previous = objective;
            }
            assert!(previous < 0.9 * start);
        }
        assert!(overshoots > 0, "no case reaches the step that is taken again");
    }
}
