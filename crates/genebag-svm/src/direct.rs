//! Few samples: the active-set method on all of them, each member starting from the first one's
//! tableau.

use pulp::{Simd, WithSimd};

use crate::active_set::{self, ActiveSet, Basis, Dense};
use crate::kkt::{Point, Verdict};
use crate::problem::Problem;
use crate::vector::{Buffer, padded, subtract_product, take};

/// Rows are at least this wide, so that the smallest problems share one compiled width.
const LEAST_WIDTH: usize = 32;
/// Up to here, each multiple of eight is compiled as a width of its own.
const MOST_FIXED_WIDTH: usize = 64;

pub(crate) struct Direct<'a> {
    problem: Problem<'a>,
    width: usize,
    /// y and then the Gram matrix, in padded rows.
    rows: &'a [f64],
}

#[derive(Default)]
pub(crate) struct Memory {
    values: Buffer<f64>,
    indices: Buffer<usize>,
    active_set: active_set::Memory,
}

pub(crate) enum Start<'a> {
    /// From β = 0, keeping the optimum if there is a place for it.
    Cold(Option<&'a mut Basis>),
    From(&'a Basis),
}

impl<'a> Direct<'a> {
    pub(crate) fn new(problem: Problem<'a>, rows: &'a mut Buffer<f64>) -> Self {
        let size = problem.size();
        let width = match size {
            ..=MOST_FIXED_WIDTH => size.next_multiple_of(8).max(LEAST_WIDTH),
            _ => padded(size),
        };
        let rows = rows.first((1 + size) * width);
        let (signs, gram) = rows.split_at_mut(width);
        signs.fill(0.0);
        signs.iter_mut().zip(problem.signs()).for_each(|(out, sign)| *out = sign);
        for (out, row) in gram.chunks_exact_mut(width).zip(problem.gram.iter_rows()) {
            // The padding is never longer than this, and a fixed length needs no call.
            out[width - LEAST_WIDTH..].fill(0.0);
            out[..size].copy_from_slice(row);
        }
        Self { problem, width, rows }
    }

    pub(crate) fn fit(
        &self,
        bounds: &[f64],
        start: Start<'_>,
        memory: &mut Memory,
        out: &mut [f64],
    ) -> Verdict {
        let (direct, arch) = (self, self.problem.arch);
        // With a width that is known at compile time, rows stay in registers.
        match self.width {
            32 => arch.dispatch(Fit::<32> { direct, bounds, start, memory, out }),
            40 => arch.dispatch(Fit::<40> { direct, bounds, start, memory, out }),
            48 => arch.dispatch(Fit::<48> { direct, bounds, start, memory, out }),
            56 => arch.dispatch(Fit::<56> { direct, bounds, start, memory, out }),
            64 => arch.dispatch(Fit::<64> { direct, bounds, start, memory, out }),
            _ => arch.dispatch(Fit::<0> { direct, bounds, start, memory, out }),
        }
    }
}

/// `WIDTH` is 0 where it is not known at compile time.
struct Fit<'a, 'b, const WIDTH: usize> {
    direct: &'a Direct<'a>,
    bounds: &'a [f64],
    start: Start<'b>,
    memory: &'a mut Memory,
    out: &'a mut [f64],
}

impl<const WIDTH: usize> WithSimd for Fit<'_, '_, WIDTH> {
    type Output = Verdict;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Verdict {
        let Self { direct, bounds, start, memory, out } = self;
        let (size, precision) = (bounds.len(), direct.problem.precision);
        let width = if WIDTH == 0 { padded(direct.width) } else { WIDTH };
        let (signs, gram) = direct.rows.split_at(width);
        let mut values = memory.values.first(4 * width);
        let (low, high) = (take(&mut values, width), take(&mut values, width));
        let (beta, residual) = (take(&mut values, width), take(&mut values, width));
        beta.fill(0.0);
        beta[..size].copy_from_slice(bounds);
        for i in 0..width {
            (low[i], high[i]) = if signs[i] > 0.0 { (0.0, beta[i]) } else { (-beta[i], 0.0) };
        }

        let (problem, scratch) = (Dense { gram, low, high }, &mut memory.active_set);
        let (mut method, keep) = match start {
            Start::From(basis) => (ActiveSet::at_basis(simd, problem, signs, basis, scratch), None),
            Start::Cold(keep) => {
                beta.fill(0.0);
                (ActiveSet::at_point(simd, problem, (beta, signs), 0.0, scratch), keep)
            }
        };
        method.solve(precision.tolerance, usize::MAX, None);
        method.write_coefficients(beta);
        if let Some(basis) = keep {
            method.save(size, signs, basis);
        }

        residual.copy_from_slice(signs);
        subtract_product(simd, residual, gram, beta, memory.indices.first(width));
        out.copy_from_slice(&beta[..size]);
        precision.judge(simd, &Point { beta, low, high, residual })
    }
}
