//! Samples enter and leave the free set, and the tableau follows.

use pulp::Simd;

use super::{ActiveSet, Dense};
use crate::vector::{set, subtract};

/// A curvature below this share of the kernel values behind it is taken for 0.
const FLAT: f64 = 1e-14;

impl<S: Simd> ActiveSet<'_, S> {
    #[inline(always)]
    pub(super) fn is_curved(&self, sample: usize) -> bool {
        let diagonal = |i: usize| self.problem.gram[i * (self.width + 1)].abs();
        self.column[sample] > FLAT * (diagonal(sample) + diagonal(self.free[0]))
    }

    /// Frees a sample whose column is at hand, and moves it from `value` to where its slack is 0.
    #[inline(always)]
    pub(super) fn release(&mut self, sample: usize, value: f64) {
        let weight = 1.0 / self.column[sample];
        let step = self.state[sample] * weight;
        subtract(self.simd, self.state, step, self.column);
        set(self.simd, self.state, sample, value + step);
        set(self.simd, self.way, sample, 0.0);
        self.tableau.sweep(sample, self.column, weight, 1.0);
        self.free[self.free_count] = sample;
        self.free_count += 1;
    }

    /// Moves a sample that has been taken off the free list to a bound.
    #[inline(always)]
    pub(super) fn bind(&mut self, sample: usize, bound: f64) {
        self.tableau.column(sample, self.column);
        let weight = 1.0 / self.column[sample];
        let step = (self.state[sample] - bound) * weight;
        subtract(self.simd, self.state, step, self.column);
        set(self.simd, self.state, sample, -step);
        self.tableau.sweep(sample, self.column, weight, -1.0);
        self.rest_at(sample, bound);
    }

    #[inline(always)]
    pub(super) fn unlist(&mut self, place: usize) {
        self.free_count -= 1;
        self.free[place] = self.free[self.free_count];
    }

    #[inline(always)]
    pub(super) fn rest_at(&mut self, sample: usize, bound: f64) {
        let Dense { low, high, .. } = self.problem;
        let way = i8::from(bound < high[sample]) - i8::from(bound > low[sample]);
        self.beta[sample] = bound;
        set(self.simd, self.way, sample, way.into());
    }

    /// Leaves the only free sample at `bound`, and frees `heir` in its place.
    #[inline(always)]
    pub(super) fn hand_over(&mut self, bound: f64, heir: usize, value: f64) {
        set(self.simd, self.state, self.free[0], 0.0);
        self.rest_at(self.free[0], bound);
        self.anchor_at(heir, value);
    }

    /// Makes `sample` the only free one. `state` must hold slacks only, for any bias.
    #[inline(always)]
    pub(super) fn anchor_at(&mut self, sample: usize, value: f64) {
        let shift = self.state[sample];
        for slack in self.state.iter_mut() {
            *slack -= shift;
        }
        set(self.simd, self.state, sample, value);
        set(self.simd, self.way, sample, 0.0);
        self.tableau.restart(self.problem.gram, sample);
        (self.free[0], self.free_count) = (sample, 1);
    }

    /// Rebuilds a stale tableau from the Gram matrix, which also sheds its rounding errors.
    #[inline(always)]
    pub(super) fn refresh(&mut self) {
        if self.tableau.is_stale(self.free_count) {
            self.tableau.restart(self.problem.gram, self.free[0]);
            for &sample in &self.free[1..self.free_count] {
                self.tableau.column(sample, self.column);
                self.tableau.sweep(sample, self.column, 1.0 / self.column[sample], 1.0);
            }
        }
    }
}
