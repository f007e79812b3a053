//! The current coefficients of all samples, with their residuals.

use genebag_core::Matrix;
use pulp::{Simd, WithSimd};

use crate::kkt::{Point, Precision, Verdict};
use crate::problem::Problem;
use crate::vector::padded;

#[derive(Default)]
pub(crate) struct Iterate {
    pub(crate) beta: Vec<f64>,
    pub(crate) low: Vec<f64>,
    pub(crate) high: Vec<f64>,
    pub(crate) residual: Vec<f64>,
    /// Whether the residuals come straight from the coefficients, not from a series of updates.
    fresh: bool,
    terms: Vec<(usize, f64)>,
}

impl Iterate {
    /// β = 0 within the given bounds.
    pub(crate) fn reset(&mut self, problem: &Problem<'_>, bounds: &[f64]) {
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

    pub(crate) fn is_free(&self, i: usize) -> bool {
        (self.low[i] < self.beta[i]) & (self.beta[i] < self.high[i])
    }

    pub(crate) fn free_count(&self) -> usize {
        (0..self.beta.len()).filter(|&i| self.is_free(i)).count()
    }

    /// ½ βᵀ·K·β − yᵀ·β, which the fit minimises.
    pub(crate) fn objective(&self) -> f64 {
        self.beta.iter().zip(&self.residual).map(|(beta, r)| -0.5 * (beta * r + beta.abs())).sum()
    }

    /// Back to β = 0.
    pub(crate) fn clear(&mut self, problem: &Problem<'_>) {
        self.beta.fill(0.0);
        self.refresh(problem);
    }

    /// Restores Σβ = 0 by shrinking coefficients of the heavier class, in the given order.
    pub(crate) fn balance(&mut self, order: impl Iterator<Item = usize>) {
        let mut excess: f64 = self.beta.iter().sum();
        for i in order {
            let cut = excess.max(self.beta[i].min(0.0)).min(self.beta[i].max(0.0));
            self.beta[i] -= cut;
            excess -= cut;
        }
    }

    /// Computes the residuals from the coefficients.
    pub(crate) fn refresh(&mut self, problem: &Problem<'_>) {
        self.residual.iter_mut().zip(problem.signs()).for_each(|(out, sign)| *out = sign);
        self.terms.clear();
        self.terms.extend(self.beta.iter().copied().enumerate().filter(|&(_, beta)| beta != 0.0));
        self.subtract_terms(problem);
        self.fresh = true;
    }

    /// Sets the coefficients of `samples`.
    pub(crate) fn move_to(&mut self, problem: &Problem<'_>, samples: &[usize], beta: &[f64]) {
        self.terms.clear();
        for (&i, &beta) in samples.iter().zip(beta) {
            let beta = beta.max(self.low[i]).min(self.high[i]);
            if beta != self.beta[i] {
                self.terms.push((i, beta - self.beta[i]));
                self.beta[i] = beta;
            }
        }
        if 2 * self.terms.len() > self.beta.iter().filter(|&&beta| beta != 0.0).count() {
            self.refresh(problem);
        } else {
            self.subtract_terms(problem);
            self.fresh = false;
        }
    }

    /// Checks the KKT conditions. A verdict that ends the fit rests on fresh residuals.
    pub(crate) fn judge(&mut self, problem: &Problem<'_>) -> Verdict {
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

    fn subtract_terms(&mut self, problem: &Problem<'_>) {
        let out = &mut self.residual[..problem.size()];
        problem.arch.dispatch(SubtractRows { out, gram: problem.gram, terms: &self.terms });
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

struct SubtractRows<'a> {
    out: &'a mut [f64],
    gram: &'a Matrix,
    terms: &'a [(usize, f64)],
}

impl WithSimd for SubtractRows<'_> {
    type Output = ();

    // Four rows at a time keep more loads in flight and save three stores in four.
    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let Self { out, gram, terms } = self;
        let size = out.len();
        let row = |i: usize| &gram.row(i)[..size];
        let (fours, rest) = terms.as_chunks::<4>();
        for &[(i, a), (j, b), (k, c), (l, d)] in fours {
            let (i, j, k, l) = (row(i), row(j), row(k), row(l));
            for x in 0..size {
                out[x] -= (a * i[x] + b * j[x]) + (c * k[x] + d * l[x]);
            }
        }
        for &(i, factor) in rest {
            for (out, value) in out.iter_mut().zip(row(i)) {
                *out -= factor * value;
            }
        }
    }
}
