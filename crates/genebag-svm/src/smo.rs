//! Sequential minimal optimisation with second-order selection, in single precision.
//!
//! It only has to shrink the violation by a few digits: the caller recomputes the residuals in
//! double precision and calls again. The coefficients stay in double precision throughout.

use genebag_core::Matrix;
use pulp::{Simd, WithSimd};

use crate::problem::Problem;
use crate::vector::{Buffer, padded, smaller, take};

/// Added to a value to keep its sample from being chosen.
const BARRED: f32 = -1e30;
/// The least curvature, on a Gram matrix scaled to at most 1.
const LEAST_CURVATURE: f32 = 1e-7;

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
        problem.arch.dispatch(Load { smo: self, gram: problem.gram, samples });
    }
}

struct Load<'a> {
    smo: &'a mut Smo,
    gram: &'a Matrix,
    /// In rising order.
    samples: &'a [usize],
}

impl WithSimd for Load<'_> {
    type Output = ();

    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) {
        let Self { smo, gram, samples } = self;
        let (size, width, shrink) = (samples.len(), padded(samples.len()), 1.0 / smo.scale);
        let (diagonal, rows) = smo.rows.first((1 + size) * width).split_at_mut(width);
        let narrow = |value: f64| (value * shrink) as f32;
        diagonal.fill(0.0);
        for (place, (out, &sample)) in rows.chunks_exact_mut(width).zip(samples).enumerate() {
            let row = gram.row(sample);
            if size == row.len() {
                out.iter_mut().zip(row).for_each(|(out, &value)| *out = narrow(value));
            } else {
                out.iter_mut().zip(samples).for_each(|(out, &other)| *out = narrow(row[other]));
            }
            out[size..].fill(0.0);
            diagonal[place] = out[place];
        }
    }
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
        let Self { smo, beta, low, high, effort, .. } = self;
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
        while effort.steps < effort.patience * patience(width, free) {
            if rises.get(i) != Some(&0.0) {
                return true;
            }
            let row_i = &rows[i * width..][..width];
            let (j, violation) = partner(simd, i, slack, falls, diagonal, row_i);
            if violation <= target || falls.get(j) != Some(&0.0) || i == j {
                return true;
            }
            // The longer a fit takes, the worse its conditioning and the more overshooting helps.
            let overshoot = (1.0 + 0.15 * effort.steps as f32 / (free + 16) as f32).min(1.65);
            let curvature = (diagonal[i] + diagonal[j] - 2.0 * row_i[j]).max(LEAST_CURVATURE);
            let wanted = f64::from(overshoot * (slack[i] - slack[j]) / curvature) * unit;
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

/// The sample whose fall gains most against a rise of `i`, and the largest violation.
#[inline(always)]
fn partner<S: Simd>(
    simd: S,
    i: usize,
    slack: &[f32],
    falls: &[f32],
    diagonal: &[f32],
    row: &[f32],
) -> (usize, f32) {
    let (own_slack, own_diagonal) = (simd.splat_f32s(slack[i]), simd.splat_f32s(diagonal[i]));
    let (zero, two) = (simd.splat_f32s(0.0), simd.splat_f32s(2.0));
    let least = simd.splat_f32s(LEAST_CURVATURE);
    let (mut best, mut violation) = (Largest::among(simd, slack.len()), zero);
    let samples = lanes::<S>(slack).iter().zip(lanes::<S>(falls));
    let kernel = lanes::<S>(diagonal).iter().zip(lanes::<S>(row));
    for ((&slack, &falls), (&diagonal, &value)) in samples.zip(kernel) {
        let gap = simd.max_f32s(simd.add_f32s(simd.sub_f32s(own_slack, slack), falls), zero);
        let curvature =
            simd.negate_mul_add_e_f32s(two, value, simd.add_f32s(own_diagonal, diagonal));
        best.push(simd.div_f32s(simd.mul_f32s(gap, gap), simd.max_f32s(curvature, least)));
        violation = simd.max_f32s(violation, gap);
    }
    (best.index(), simd.reduce_max_f32s(violation))
}

/// Applies a step to the slacks and finds the largest that can rise. Taking `shift` from all of
/// them keeps those that matter near 0, where single precision has its digits.
#[inline(always)]
fn update<S: Simd>(
    simd: S,
    slack: &mut [f32],
    rises: &[f32],
    (row_i, row_j): (&[f32], &[f32]),
    step: f32,
    shift: f32,
) -> usize {
    let (step, shift) = (simd.splat_f32s(step), simd.splat_f32s(shift));
    let mut best = Largest::among(simd, slack.len());
    let samples = S::as_mut_simd_f32s(slack).0.iter_mut().zip(lanes::<S>(rises));
    for ((slack, &rises), (&a, &b)) in samples.zip(lanes::<S>(row_i).iter().zip(lanes::<S>(row_j)))
    {
        *slack = simd.sub_f32s(*slack, simd.mul_add_e_f32s(step, simd.sub_f32s(a, b), shift));
        best.push(simd.add_f32s(*slack, rises));
    }
    best.index()
}

#[inline(always)]
fn lanes<S: Simd>(values: &[f32]) -> &[S::f32s] {
    S::as_simd_f32s(values).0
}

/// [`crate::vector::Largest`] in single precision.
struct Largest<S: Simd> {
    simd: S,
    index_bits: u32,
    indices: S::u32s,
    best: S::f32s,
}

impl<S: Simd> Largest<S> {
    #[inline(always)]
    fn among(simd: S, count: usize) -> Self {
        let indices = S::as_simd_u32s(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]).0[0];
        let index_bits = count.next_power_of_two() as u32 - 1;
        Self { simd, index_bits, indices, best: simd.splat_f32s(f32::MIN) }
    }

    #[inline(always)]
    fn push(&mut self, values: S::f32s) {
        let simd = self.simd;
        let kept =
            simd.and_u32s(simd.transmute_u32s_f32s(values), simd.splat_u32s(!self.index_bits));
        let keys = simd.transmute_f32s_u32s(simd.or_u32s(kept, self.indices));
        self.best = simd.max_f32s(keys, self.best);
        self.indices = simd.add_u32s(self.indices, simd.splat_u32s(S::F32_LANES as u32));
    }

    #[inline(always)]
    fn index(&self) -> usize {
        (self.simd.reduce_max_f32s(self.best).to_bits() & self.index_bits) as usize
    }
}
