//! Moves the weights along their direction, so that the objective is sure to fall.

use pulp::Simd;

use super::direction::Line;
use super::likelihood::Bend;
use super::products::combine;
use super::state::Solver;
use crate::columns::Columns;
use crate::vector::{LANES, Vector};

/// No log odds changes by more than this in one move. The loss's curvature then grows by a factor
/// of at most e, so Newton's step along the line lowers the objective (Bach, 2010).
const LONGEST_REACH: f32 = 1.0;
/// A weight this close to its corner, as a share of its size, has reached it.
const ROUNDING: f32 = 1e-6;

impl Solver {
    /// Returns whether the line leads downhill.
    #[inline(always)]
    pub(super) fn follow<S: Simd>(&mut self, simd: S, columns: &Columns, line: &Line) -> bool {
        self.project(simd, columns, |terms| &terms.direction);
        let Bend { curvature, reach } = self.likelihood.bend(simd);
        let mut length = (line.slope / (curvature + line.ridge)).min(LONGEST_REACH / reach);
        if length == f32::INFINITY {
            // Only the lasso changes along this line, as between two copies of a gene.
            length = line.first_corner;
        }
        if !(line.slope > 0.0 && length.is_finite()) {
            return false;
        }
        let gain = self.try_length(simd, length);
        if length > line.first_corner && !self.gains_past_corners(simd, columns, length, gain) {
            length = line.first_corner;
            self.project(simd, columns, |terms| &terms.direction);
            self.try_length(simd, length);
        }
        for set in &mut self.sets {
            for terms in &mut set.terms {
                terms.weight = terms.trial;
            }
        }
        self.likelihood.shift(simd, length);
        true
    }

    /// Sets the trial weights, which stop at their corners. Returns the fall of the objective,
    /// leaving out the loss's curvature.
    #[inline(always)]
    fn try_length<S: Simd>(&mut self, simd: S, length: f32) -> f32 {
        let (zero, length) = (Vector::splat(simd, 0.0), Vector::splat(simd, length));
        let mut gain = zero;
        for set in &mut self.sets {
            for terms in &mut set.terms {
                let weight = Vector::new(simd, terms.weight);
                let trial = Vector::new(simd, terms.direction).mul_add(length, weight);
                let has_corner =
                    weight.abs().above(zero) & Vector::new(simd, terms.lasso).above(zero);
                let reached = (weight.abs() * zero.constant(ROUNDING)).above(trial ^ weight.sign());
                let trial = (has_corner & reached).choose(zero, trial);
                terms.trial = trial.lanes;
                let change = trial - weight;
                let ridge = Vector::new(simd, terms.ridge) * zero.constant(0.5) * change;
                gain = change.mul_add(Vector::new(simd, terms.descent) - ridge, gain);
            }
        }
        gain.sum()
    }

    /// Takes out of the scores' change what the stopped weights no longer add to it. Returns
    /// whether the objective then falls.
    #[inline(always)]
    fn gains_past_corners<S: Simd>(
        &mut self,
        simd: S,
        columns: &Columns,
        length: f32,
        gain: f32,
    ) -> bool {
        let mut stopped = Vec::new();
        for (set, score) in self.sets.iter().zip(&mut self.likelihood.scores) {
            stopped.clear();
            for (places, terms) in set.places.chunks(LANES).zip(&set.terms) {
                for (lane, &place) in places.iter().enumerate() {
                    let weight = terms.weight.0[lane];
                    if (terms.trial.0[lane] == 0.0) & (weight != 0.0) {
                        stopped.push((place, -weight / length - terms.direction.0[lane]));
                    }
                }
            }
            combine(simd, &columns.list, &stopped, &mut score.change);
        }
        let Bend { curvature, reach } = self.likelihood.bend(simd);
        // For a reach m ≤ 1.5, (eᵐ − 1 − m)/m² is below 0.5 + 0.26m.
        let reach = length * reach;
        reach <= 1.5 && gain > (0.5 + 0.26 * reach) * length * length * curvature
    }
}
