//! Starting from the optimum of the same Gram matrix under other bounds.

use pulp::Simd;

use super::{ActiveSet, Dense, Memory};
use crate::vector::{Buffer, subtract, subtract_product, take};

/// An optimum with its tableau written out, from which problems with other bounds start.
#[derive(Default)]
pub(crate) struct Basis {
    values: Buffer<f64>,
    free: Vec<usize>,
}

impl<'a, S: Simd> ActiveSet<'a, S> {
    /// Starts from the optimum for other bounds. `signs` holds y.
    #[inline(always)]
    pub(crate) fn at_basis(
        simd: S,
        problem: Dense<'a>,
        signs: &[f64],
        basis: &'a Basis,
        memory: &'a mut Memory,
    ) -> Self {
        let width = problem.low.len();
        let (state, rest) = basis.values.values().split_at(width);
        let (beta, rest) = rest.split_at(width);
        let (way, origin) = rest.split_at(width);
        let mut this = Self::new(simd, problem, origin, memory);
        let (low, high, signs) = (problem.low, &problem.high[..width], &signs[..width]);
        for i in 0..width {
            let full = way[i] * signs[i] < 0.0;
            this.beta[i] = if full { low[i] + high[i] } else { 0.0 };
            this.column[i] = this.beta[i] - beta[i];
            this.way[i] = if low[i] < high[i] { way[i] } else { 0.0 };
        }
        this.state.copy_from_slice(state);
        subtract_product(simd, this.state, origin, this.column, this.scratch);

        let mut absent = 0;
        for &sample in &basis.free {
            let present = low[sample] < high[sample];
            this.free[this.free_count] = sample;
            this.scratch[absent] = sample;
            this.free_count += usize::from(present);
            absent += usize::from(!present);
        }
        if this.free_count == 0 {
            absent -= 1;
            (this.free[0], this.free_count) = (this.scratch[absent], 1);
        }
        for place in 0..absent {
            let sample = this.scratch[place];
            this.tableau.column(sample, this.column);
            let weight = 1.0 / this.column[sample];
            subtract(simd, this.state, this.state[sample] * weight, this.column);
            this.tableau.eliminate(this.column, weight);
        }
        this
    }

    /// Writes out the tableau of the first `count` samples.
    #[inline(always)]
    pub(crate) fn save(&mut self, count: usize, signs: &[f64], basis: &mut Basis) {
        let width = self.width;
        let mut values = basis.values.first((3 + count) * width);
        take(&mut values, width).copy_from_slice(self.state);
        let (beta, way) = (take(&mut values, width), take(&mut values, width));
        beta.copy_from_slice(self.beta);
        for i in 0..width {
            // Another problem may hold a sample that this one leaves out.
            way[i] =
                if self.problem.low[i] < self.problem.high[i] { self.way[i] } else { signs[i] };
        }
        basis.free.clear();
        basis.free.extend_from_slice(&self.free[..self.free_count]);
        for &sample in &basis.free {
            (beta[sample], way[sample]) = (0.0, 0.0);
        }
        for (sample, column) in values.chunks_exact_mut(width).enumerate() {
            self.tableau.column(sample, column);
        }
    }
}
