//! The first member's optimum, from which the others start.

use super::iterate::Iterate;
use super::schedule::Method;
use crate::vector::{larger, smaller};

pub(crate) struct Guide {
    beta: Vec<f64>,
    /// Whether |β| is as large as its bound allows.
    full: Vec<bool>,
    residual: Vec<f64>,
    /// The samples by their distance from the margin.
    nearest: Vec<usize>,
    pub(crate) method: Method,
}

impl Guide {
    pub(super) fn new(optimum: &Iterate, bounds: &[f64], bias: f64, method: Method) -> Self {
        let (beta, residual) = (optimum.beta.clone(), optimum.residual.clone());
        let is_full = |(beta, &bound): (&f64, &f64)| bound > 0.0 && beta.abs() == bound;
        let full = beta.iter().zip(bounds).map(is_full).collect();
        let distance = |i: usize| (residual[i] - bias).abs();
        let mut nearest: Vec<usize> = (0..bounds.len()).collect();
        nearest.sort_unstable_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        Self { beta, full, residual, nearest, method }
    }

    pub(super) fn residual(&self) -> &[f64] {
        &self.residual
    }

    /// Sets the coefficients to a feasible point for other bounds. Those that were full stay so.
    pub(super) fn place(&self, at: &mut Iterate, bounds: &[f64]) {
        for (i, &bound) in bounds.iter().enumerate() {
            let size = if self.full[i] { bound } else { bound.min(self.beta[i].abs()) };
            at.beta[i] = size.copysign(self.beta[i]);
        }
        // Σβ = 0 is restored by shrinking the heavier class, from the margin outwards.
        let mut excess: f64 = at.beta.iter().sum();
        for &i in &self.nearest {
            let cut = smaller(larger(excess, smaller(at.beta[i], 0.0)), larger(at.beta[i], 0.0));
            at.beta[i] -= cut;
            excess -= cut;
        }
    }
}
