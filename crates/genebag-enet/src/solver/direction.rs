//! Finds how far the model is from optimal, and in which direction to move it.

use pulp::Simd;

use super::products::correlate;
use super::state::Solver;
use crate::columns::Columns;
use crate::vector::{Vector, values_mut};

/// Keeps a term's curvature above 0 where every probability is 0 or 1.
const FLATTEST: f32 = 1e-10;

/// Sums over the terms' descents.
pub(super) struct Descent {
    /// Whether each is within its allowance: the KKT conditions.
    pub(super) optimal: bool,
    /// Σ descent²/curvature.
    pub(super) size: f32,
    /// The same sum for the product of this descent and the last.
    pub(super) overlap: f32,
}

/// The objective along the terms' direction.
pub(super) struct Line {
    /// How fast it falls at first.
    pub(super) slope: f32,
    /// The ridge's part of its second derivative.
    pub(super) ridge: f32,
    /// The length at which the first weight reaches 0, where the lasso has a corner.
    pub(super) first_corner: f32,
}

impl Solver {
    #[inline(always)]
    pub(super) fn find_descent<S: Simd>(&mut self, simd: S, columns: &Columns) -> Descent {
        let zero = Vector::splat(simd, 0.0);
        let (mut size, mut overlap, mut excess) = (zero, zero, zero);
        for (set, score) in self.sets.iter_mut().zip(&self.likelihood.scores) {
            let gradients = values_mut(&mut set.gradients);
            correlate(simd, &columns.list, &set.places, &score.residuals, gradients);
            let variance = Vector::splat(simd, score.variance + FLATTEST);
            for (terms, &gradient) in set.terms.iter_mut().zip(&set.gradients) {
                let weight = Vector::new(simd, terms.weight);
                let (lasso, ridge) =
                    (Vector::new(simd, terms.lasso), Vector::new(simd, terms.ridge));
                let smooth = Vector::new(simd, gradient) - ridge * weight;
                // At 0 the lasso cancels any gradient up to its own size.
                let cancelled = smooth.min(lasso).max(zero - lasso);
                let descent =
                    smooth - weight.abs().above(zero).choose(lasso ^ weight.sign(), cancelled);
                let scaled = descent / (variance + ridge);
                size = scaled.mul_add(descent, size);
                overlap = scaled.mul_add(Vector::new(simd, terms.descent), overlap);
                excess = excess.max(descent.abs() - Vector::new(simd, terms.allowance));
                (terms.descent, terms.scaled) = (descent.lanes, scaled.lanes);
            }
        }
        let size = size.sum();
        Descent {
            optimal: excess.largest() <= 0.0 && size.is_finite(),
            size,
            overlap: overlap.sum(),
        }
    }

    /// Takes the scaled descent plus `momentum` times the last direction.
    #[inline(always)]
    pub(super) fn turn<S: Simd>(&mut self, simd: S, momentum: f32) -> Line {
        let (zero, momentum) = (Vector::splat(simd, 0.0), Vector::splat(simd, momentum));
        let (mut slope, mut ridge, mut fastest_fall) = (zero, zero, zero);
        for set in &mut self.sets {
            for terms in &mut set.terms {
                let (weight, descent) =
                    (Vector::new(simd, terms.weight), Vector::new(simd, terms.descent));
                let last = Vector::new(simd, terms.direction);
                let direction = last.mul_add(momentum, Vector::new(simd, terms.scaled));
                // A weight may leave 0 only downhill.
                let in_use = weight.abs().above(zero);
                let direction = direction & (in_use | (direction * descent).above(zero));
                terms.direction = direction.lanes;
                slope = direction.mul_add(descent, slope);
                ridge = (Vector::new(simd, terms.ridge) * direction).mul_add(direction, ridge);
                let has_corner = in_use & Vector::new(simd, terms.lasso).above(zero);
                fastest_fall = fastest_fall.max((zero - direction / weight) & has_corner);
            }
        }
        Line {
            slope: slope.sum(),
            ridge: ridge.sum(),
            first_corner: 1.0 / fastest_fall.largest().abs(),
        }
    }
}
