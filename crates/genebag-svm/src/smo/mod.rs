//! Sequential minimal optimisation with second-order selection, in single precision.
//!
//! It only has to shrink the violation by six digits: the caller recomputes the residuals in
//! double precision and calls again. The coefficients stay in double precision throughout.

mod scan;

use genebag_core::Stop;
use pulp::{Simd, WithSimd};

use self::scan::{LEAST_CURVATURE, partner, update};
use crate::problem::Problem;
use crate::vector::{Buffer, copy_submatrix, padded, smaller, take};

/// Added to a value to keep its sample from being chosen.
const BARRED: f32 = -1e30;

#[derive(Default)]
pub(crate) struct Smo {
    /// The diagonal and then the rows of the working set's Gram matrix, divided by `scale`.
    rows: Buffer<f32>,
    scale: f64,
    values: Buffer<f32>,
}

impl Smo {
    pub(crate) fn load(&mut self, problem: &Problem<'_>, samples: &[usize]) {
        self.scale = problem.precision.scale.max(f64::MIN_POSITIVE);
        let (size, width, shrink) = (samples.len(), padded(samples.len()), 1.0 / self.scale);
        let (diagonal, rows) = self.rows.first((1 + size) * width).split_at_mut(width);
        copy_submatrix(problem.gram, samples, rows, |value| (value * shrink) as f32);
        diagonal.fill(0.0);
        diagonal.iter_mut().zip(rows.iter().step_by(width + 1)).for_each(|(out, own)| *out = *own);
    }
}

/// The factor on a step. The more passes over the free samples a fit has taken, the worse its
/// conditioning is and the more it helps to overshoot.
fn overshoot(steps: usize, free: usize) -> f32 {
    let passes = steps as f32 / (free + 16) as f32;
    (0.7 + 0.15 * passes).clamp(1.0, 1.65)
}

/// The steps that cost about as much as a fit by the active-set method.
fn patience(size: usize, free: usize) -> usize {
    size / 2 + free * (30 + free.min(1024) / 8)
}

/// One run on the loaded working set, in padded rows. It gives whether it reached its target.
pub(crate) struct Run<'a> {
    pub(crate) smo: &'a mut Smo,
    pub(crate) beta: &'a mut [f64],
    pub(crate) low: &'a [f64],
    pub(crate) high: &'a [f64],
    /// Residual − bias.
    pub(crate) slack: &'a [f64],
    pub(crate) violation: f64,
    pub(crate) target: f64,
    pub(crate) effort: &'a mut Effort,
    pub(crate) stop: &'a Stop,
}

/// What SMO has spent on a fit, and may spend.
pub(crate) struct Effort {
    pub(crate) steps: usize,
    /// The limit, in fits by the active-set method.
    pub(crate) patience: usize,
}

impl WithSimd for Run<'_> {
    type Output = bool;

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> bool {
        let Self { smo, beta, low, high, effort, stop, .. } = self;
        let width = beta.len();
        let (diagonal, rows) = smo.rows.values().split_at(width);
        let mut values = smo.values.first(3 * width);
        let slack = take(&mut values, width);
        let (rises, falls) = (take(&mut values, width), take(&mut values, width));
        let bar = |open: bool| if open { 0.0 } else { BARRED };
        let mut free = 0;
        // Slacks count in units of the first violation, which keeps their squares in range.
        for k in 0..width {
            slack[k] = (self.slack[k] / self.violation).clamp(-1e9, 1e9) as f32;
            (rises[k], falls[k]) = (bar(beta[k] < high[k]), bar(beta[k] > low[k]));
            free += usize::from(rises[k] + falls[k] == 0.0);
        }
        let unit = self.violation / smo.scale;
        let (per_unit, target) = (1.0 / unit, (self.target / self.violation) as f32);

        let mut i = update(simd, slack, rises, (diagonal, diagonal), 0.0, 0.0);
        while effort.steps < effort.patience * patience(width, free) && stop.check().is_ok() {
            if rises.get(i) != Some(&0.0) {
                return true;
            }
            let row_i = &rows[i * width..][..width];
            let (j, violation) = partner(simd, i, slack, falls, diagonal, row_i);
            if violation <= target || falls.get(j) != Some(&0.0) || i == j {
                return true;
            }
            let curvature = (diagonal[i] + diagonal[j] - 2.0 * row_i[j]).max(LEAST_CURVATURE);
            let exact = (slack[i] - slack[j]) / curvature;
            let wanted = f64::from(overshoot(effort.steps, free) * exact) * unit;
            let (room_i, room_j) = (high[i] - beta[i], beta[j] - low[j]);
            let step = smaller(wanted, smaller(room_i, room_j));
            beta[i] = if step < room_i { beta[i] + step } else { high[i] };
            beta[j] = if step < room_j { beta[j] - step } else { low[j] };
            for k in [i, j] {
                let bars = (bar(beta[k] < high[k]), bar(beta[k] > low[k]));
                // Most steps change neither, and a needless store would stall the next wide load.
                if bars != (rises[k], falls[k]) {
                    free -= usize::from(rises[k] + falls[k] == 0.0);
                    (rises[k], falls[k]) = bars;
                    free += usize::from(rises[k] + falls[k] == 0.0);
                }
            }
            let pair = (row_i, &rows[j * width..][..width]);
            let middle = 0.5 * (slack[i] + slack[j]);
            i = update(simd, slack, rises, pair, (step * per_unit) as f32, middle);
            effort.steps += 1;
        }
        false
    }
}
