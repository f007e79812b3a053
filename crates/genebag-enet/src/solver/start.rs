//! Gets the solver ready for a λ.

use pulp::Simd;

use super::state::Solver;
use crate::columns::Columns;
use crate::penalty::Penalty;
use crate::vector::{Lanes, Vector};

/// A gene whose ridge is stronger than this could not move a score, and is held at 0.
const STRONGEST: f32 = 1e30;

impl Solver {
    /// Moves the weights as far as they moved in the last step, but not past 0 under a lasso.
    #[inline(always)]
    pub(super) fn extrapolate<S: Simd>(&mut self, simd: S) {
        let zero = Vector::splat(simd, 0.0);
        for set in &mut self.sets {
            set.prune();
            for terms in &mut set.terms {
                let weight = Vector::new(simd, terms.weight);
                let next = weight + (weight - Vector::new(simd, terms.earlier));
                let keeps_sign = (next ^ weight.sign()).above(zero) & weight.abs().above(zero);
                terms.earlier = terms.weight;
                terms.weight = (next & keeps_sign).lanes;
            }
        }
    }

    /// Computes the samples' scores from the weights, so that no rounding errors pile up.
    #[inline(always)]
    pub(super) fn score_afresh<S: Simd>(&mut self, simd: S, columns: &Columns) {
        self.project(simd, columns, |terms| &terms.weight);
        for score in &mut self.likelihood.scores {
            score.values.fill(Lanes::default());
        }
        self.likelihood.shift(simd, 1.0);
    }

    /// Puts the penalty in the units of each standardised gene.
    #[inline(always)]
    pub(super) fn impose<S: Simd>(&mut self, simd: S, penalty: Penalty) {
        let (zero, strongest) = (Vector::splat(simd, 0.0), Vector::splat(simd, STRONGEST));
        let single = |value: f64| value.min(f64::from(f32::MAX)) as f32;
        let lasso = Vector::splat(simd, single(penalty.lasso()));
        let ridge = Vector::splat(simd, single(penalty.ridge()));
        let allowance = Vector::splat(simd, single(penalty.allowance()));
        let resolution = Vector::splat(simd, self.resolution);
        for set in &mut self.sets {
            let mut strictest = Vector::splat(simd, 0.01 * penalty.tolerance as f32);
            for terms in &mut set.terms {
                let scale = Vector::new(simd, terms.scale).min(strongest);
                let ridge = ridge * scale * scale;
                let held = ridge.above(strongest);
                terms.lasso = held.choose(strongest, (lasso * scale).min(strongest)).lanes;
                terms.ridge = held.choose(zero, ridge).lanes;
                terms.allowance = (allowance * scale).max(resolution).lanes;
                terms.direction = zero.lanes;
                strictest = strictest.min(scale.above(zero).choose(allowance * scale, strictest));
            }
            // The intercept has no scale of its own, and is held to the strictest gene's.
            set.terms[0].allowance.0[0] = self.resolution.max(-(zero - strictest).largest());
        }
    }
}
