//! The optimality conditions, and the bias that follows from them.

use pulp::Simd;

use crate::vector::lanes;

/// The largest violation that rounding excuses, as a share of the margin.
const LARGEST_EXCUSE: f64 = 1e-2;
/// The share of Σ|β| that is taken for rounding in a coefficient or in their sum.
const COEFFICIENT_ROUNDING: f64 = 1e-11;

/// A point of the dual problem, in padded rows: β = α·y with `low` ≤ β ≤ `high`.
pub(crate) struct Point<'a> {
    pub(crate) beta: &'a [f64],
    pub(crate) low: &'a [f64],
    pub(crate) high: &'a [f64],
    /// y − K·β, the negative gradient.
    pub(crate) residual: &'a [f64],
}

/// How exact a solution has to be.
#[derive(Clone, Copy)]
pub(crate) struct Precision {
    pub(crate) tolerance: f64,
    /// The largest absolute value in the Gram matrix.
    pub(crate) scale: f64,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Verdict {
    pub(crate) bias: f64,
    pub(crate) violation: f64,
    /// The violation is within the tolerance, or within rounding errors that are small.
    pub(crate) converged: bool,
    /// The violation is within rounding errors, however large those are.
    pub(crate) exhausted: bool,
}

impl Precision {
    /// At the optimum, some bias lies above the residual of every coefficient that can rise and
    /// below that of every one that can fall.
    #[inline(always)]
    pub(crate) fn judge<S: Simd>(self, simd: S, point: &Point<'_>) -> Verdict {
        let zero = simd.splat_f64s(0.0);
        let (mut sum, mut mass, mut poison) = (zero, zero, zero);
        for (&beta, &residual) in lanes::<S>(point.beta).iter().zip(lanes::<S>(point.residual)) {
            sum = simd.add_f64s(sum, beta);
            mass = simd.add_f64s(mass, simd.abs_f64s(beta));
            // Maxima skip NaN, but 0 · NaN and 0 · ∞ carry it into the sum.
            poison = simd.mul_add_e_f64s(zero, residual, poison);
        }
        let imbalance = simd.reduce_sum_f64s(simd.add_f64s(sum, poison)).abs();
        let mass = simd.reduce_sum_f64s(mass);
        let rounding = 2.0 * f64::EPSILON * mass * self.scale;
        let allowed = self.tolerance.max(rounding);
        // A coefficient is at its bound if it is this close and the gap moves no decision value.
        let near = (COEFFICIENT_ROUNDING * mass).min(allowed / self.scale);

        let (least, most) = (simd.splat_f64s(f64::NEG_INFINITY), simd.splat_f64s(f64::INFINITY));
        let (mut floor, mut ceiling, margin) = (least, most, simd.splat_f64s(near));
        let limits = lanes::<S>(point.low).iter().zip(lanes::<S>(point.high));
        let values = lanes::<S>(point.beta).iter().zip(lanes::<S>(point.residual));
        for ((&low, &high), (&beta, &residual)) in limits.zip(values) {
            let rises = simd.greater_than_f64s(simd.sub_f64s(high, beta), margin);
            let falls = simd.greater_than_f64s(simd.sub_f64s(beta, low), margin);
            floor = simd.max_f64s(floor, simd.select_f64s(rises, residual, least));
            ceiling = simd.min_f64s(ceiling, simd.select_f64s(falls, residual, most));
        }
        let (floor, ceiling) = (simd.reduce_max_f64s(floor), simd.reduce_min_f64s(ceiling));
        let bias = match (floor.is_finite(), ceiling.is_finite()) {
            (true, true) => 0.5 * floor + 0.5 * ceiling,
            (true, false) => floor,
            (false, true) => ceiling,
            (false, false) => 0.0,
        };
        let violation = floor - ceiling;
        let exhausted = imbalance <= 2.0 * near && violation <= allowed;
        // Where rounding may exceed the margin, a small violation is luck.
        let converged =
            exhausted && violation <= self.tolerance.max(LARGEST_EXCUSE) && rounding < 1.0;
        Verdict { bias, violation, converged, exhausted }
    }
}
