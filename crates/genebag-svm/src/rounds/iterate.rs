//! The current coefficients of all samples, with their residuals.

use genebag_core::Matrix;
use pulp::{Simd, WithSimd};

use crate::kkt::{Point, Precision, Verdict};
use crate::problem::Problem;
use crate::vector::{Buffer, is_nonzero, padded, positions};

#[derive(Default)]
pub(super) struct Iterate {
    pub(super) beta: Vec<f64>,
    pub(super) low: Vec<f64>,
    pub(super) high: Vec<f64>,
    pub(super) residual: Vec<f64>,
    /// Whether the residuals come straight from the coefficients, not from a series of updates.
    fresh: bool,
    /// What the last move added to each coefficient.
    change: Vec<f64>,
    indices: Buffer<usize>,
}

impl Iterate {
    /// β = 0 within the given bounds.
    pub(super) fn reset(&mut self, problem: &Problem<'_>, bounds: &[f64]) {
        for row in [&mut self.beta, &mut self.low, &mut self.high, &mut self.residual] {
            row.clear();
            row.resize(padded(bounds.len()), 0.0);
        }
        for (i, (sign, &bound)) in problem.signs().zip(bounds).enumerate() {
            (self.low[i], self.high[i]) = if sign > 0.0 { (0.0, bound) } else { (-bound, 0.0) };
            self.residual[i] = sign;
        }
        self.fresh = true;
    }

    pub(super) fn free_count(&self) -> usize {
        let limits = self.low.iter().zip(&self.high);
        let is_free = |(beta, (low, high))| usize::from((low < beta) & (beta < high));
        self.beta.iter().zip(limits).map(is_free).sum()
    }

    /// ½ βᵀ·K·β − yᵀ·β, which the fit minimises.
    pub(super) fn objective(&self) -> f64 {
        self.beta.iter().zip(&self.residual).map(|(beta, r)| -0.5 * (beta * r + beta.abs())).sum()
    }

    /// Back to β = 0.
    pub(super) fn clear(&mut self, problem: &Problem<'_>) {
        self.beta.fill(0.0);
        self.refresh(problem);
    }

    /// Computes the residuals from the coefficients.
    pub(super) fn refresh(&mut self, problem: &Problem<'_>) {
        self.residual.iter_mut().zip(problem.signs()).for_each(|(out, sign)| *out = sign);
        subtract_rows(problem, &mut self.residual, &self.beta, &mut self.indices);
        self.fresh = true;
    }

    /// Sets the coefficients of `samples`.
    pub(super) fn move_to(&mut self, problem: &Problem<'_>, samples: &[usize], beta: &[f64]) {
        self.change.clear();
        self.change.resize(self.beta.len(), 0.0);
        for (&i, &beta) in samples.iter().zip(beta) {
            let beta = beta.max(self.low[i]).min(self.high[i]);
            self.change[i] = beta - self.beta[i];
            self.beta[i] = beta;
        }
        let nonzero = |values: &[f64]| values.iter().filter(|&&value| value != 0.0).count();
        if 2 * nonzero(&self.change) > nonzero(&self.beta) {
            self.refresh(problem);
        } else {
            subtract_rows(problem, &mut self.residual, &self.change, &mut self.indices);
            self.fresh = false;
        }
    }

    /// Checks the KKT conditions. A verdict that ends the fit rests on fresh residuals.
    pub(super) fn judge(&mut self, problem: &Problem<'_>) -> Verdict {
        loop {
            let Self { beta, low, high, residual, .. } = self;
            let point = Point { beta, low, high, residual };
            let verdict = problem.arch.dispatch(Judge(problem.precision, point));
            if self.fresh || !verdict.exhausted {
                return verdict;
            }
            self.refresh(problem);
        }
    }
}

struct Judge<'a>(Precision, Point<'a>);

impl WithSimd for Judge<'_> {
    type Output = Verdict;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Verdict {
        self.0.judge(simd, &self.1)
    }
}

/// `out -= K·factors`.
fn subtract_rows(
    problem: &Problem<'_>,
    out: &mut [f64],
    factors: &[f64],
    indices: &mut Buffer<usize>,
) {
    let (gram, size) = (problem.gram, problem.size());
    let rows = positions(indices.first(size), |i| is_nonzero(factors[i]));
    problem.arch.dispatch(SubtractRows { out: &mut out[..size], gram, rows, factors });
}

struct SubtractRows<'a> {
    out: &'a mut [f64],
    gram: &'a Matrix,
    rows: &'a [usize],
    factors: &'a [f64],
}

impl WithSimd for SubtractRows<'_> {
    type Output = ();

    // Four rows at a time keep more loads in flight and save three stores in four.
    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let Self { out, gram, rows, factors } = self;
        let size = out.len();
        let row = |i: usize| &gram.row(i)[..size];
        let (fours, rest) = rows.as_chunks::<4>();
        for &[i, j, k, l] in fours {
            let (a, b, c, d) = (factors[i], factors[j], factors[k], factors[l]);
            let (i, j, k, l) = (row(i), row(j), row(k), row(l));
            for x in 0..size {
                out[x] -= (a * i[x] + b * j[x]) + (c * k[x] + d * l[x]);
            }
        }
        for &i in rest {
            let factor = factors[i];
            for (out, value) in out.iter_mut().zip(row(i)) {
                *out -= factor * value;
            }
        }
    }
}
