use genebag_core::Matrix;
use genebag_linalg::{dot, product_into, row_products};
use pulp::Arch;

use crate::Error;

const STEP_LIMIT: usize = 200;
const NEAR_BOUND: f64 = 1.005;
const LEAST_GAIN: f64 = 1e-5;
const WEIGHT_SWEEPS: usize = 5;
const BASIS_SWEEPS: usize = 2;

/// Columns that are updated together, in vector registers.
const TILE: usize = 32;

/// The two factors of `x`, and the products that their next update needs.
pub(super) struct Factors<'a> {
    x: &'a Matrix,
    squares: f64,
    /// Wᵀ, components by samples.
    weights: Matrix,
    /// H, components by genes.
    basis: Matrix,
    /// H·Hᵀ.
    basis_gram: Matrix,
    /// Room for Wᵀ·X.
    basis_target: Matrix,
}

impl<'a> Factors<'a> {
    pub(super) fn new(x: &'a Matrix, weights: Matrix, basis: Matrix) -> Result<Self, Error> {
        Ok(Self {
            x,
            squares: dot(x.as_slice(), x.as_slice()),
            weights,
            basis_gram: row_products(&basis, &basis)?,
            basis_target: Matrix::zeros(basis.rows(), basis.columns()),
            basis,
        })
    }

    pub(super) fn converge(mut self, singular_values: &[f64]) -> Result<Matrix, Error> {
        let bound = self.squares - dot(singular_values, singular_values);
        let mut previous = f64::INFINITY;
        for _ in 0..STEP_LIMIT {
            let objective = self.improve()?;
            if objective <= NEAR_BOUND * bound || previous - objective <= LEAST_GAIN * objective {
                break;
            }
            previous = objective;
        }
        Ok(self.basis)
    }

    /// Updates W and then H, and returns ‖X − W·H‖².
    fn improve(&mut self) -> Result<f64, Error> {
        let weights_target = row_products(&self.basis, self.x)?;
        descend(&mut self.weights, &self.basis_gram, &weights_target, WEIGHT_SWEEPS);
        let weights_gram = row_products(&self.weights, &self.weights)?;
        product_into(&self.weights, self.x, &mut self.basis_target)?;
        descend(&mut self.basis, &weights_gram, &self.basis_target, BASIS_SWEEPS);
        self.basis_gram = row_products(&self.basis, &self.basis)?;

        let objective = self.squares
            - 2.0 * dot(self.basis_target.as_slice(), self.basis.as_slice())
            + dot(weights_gram.as_slice(), self.basis_gram.as_slice());
        if objective.is_finite() { Ok(objective) } else { Err(Error::NotFinite) }
    }
}

/// Coordinate descent on fᵀ·gram·f − 2·fᵀ·target with f ≥ 0, for each column f of `factor`.
fn descend(factor: &mut Matrix, gram: &Matrix, target: &Matrix, sweeps: usize) {
    let rank = factor.rows();
    let (mut tile, mut target_tile) = (vec![[0.0; TILE]; rank], vec![[0.0; TILE]; rank]);
    for first in (0..factor.columns()).step_by(TILE) {
        let width = TILE.min(factor.columns() - first);
        for row in 0..rank {
            tile[row][..width].copy_from_slice(&factor.row(row)[first..][..width]);
            target_tile[row][..width].copy_from_slice(&target.row(row)[first..][..width]);
        }
        Arch::new().dispatch(
            #[inline(always)]
            || {
                for _ in 0..sweeps {
                    sweep(&mut tile, gram, &target_tile);
                }
            },
        );
        for (row, values) in tile.iter().enumerate() {
            factor.row_mut(row)[first..][..width].copy_from_slice(&values[..width]);
        }
    }
}

#[inline(always)]
fn sweep(tile: &mut [[f64; TILE]], gram: &Matrix, target: &[[f64; TILE]]) {
    for row in 0..tile.len() {
        // The other factor has dropped this component. Left as it is, it can be taken up again.
        if gram[(row, row)] < f64::MIN_POSITIVE {
            continue;
        }
        let mut slope = target[row];
        for (other, &overlap) in tile.iter().zip(gram.row(row)) {
            for lane in 0..TILE {
                slope[lane] -= overlap * other[lane];
            }
        }
        let step = gram[(row, row)].recip();
        for (value, slope) in tile[row].iter_mut().zip(slope) {
            let moved = *value + step * slope;
            *value = if moved > 0.0 { moved } else { 0.0 };
        }
    }
}
