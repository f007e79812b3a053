use std::f32::consts::LOG2_E;

use pulp::Simd;

use super::{ROUNDER, Vector};

/// A probability of e⁻⁴⁰ counts for nothing, and far smaller numbers slow the CPU down.
const LOWEST: f32 = -40.0;
/// ln 2 in two parts. A whole multiple of the first has no rounding error.
const LN_2: [f32; 2] = [355.0 / 512.0, (std::f64::consts::LN_2 - 355.0 / 512.0) as f32];
/// 1/7!, 1/6!, … 1/0!
const TAYLOR: [f32; 8] =
    [1.0 / 5040.0, 1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];

impl<S: Simd> Vector<S> {
    /// eˣ for x ≤ 0, as 2ᵏeʳ with a whole k and a small r.
    #[inline(always)]
    pub(crate) fn exp_of_negative(self) -> Self {
        let x = self.max(self.constant(LOWEST));
        let rounded = x.mul_add(x.constant(LOG2_E), x.constant(ROUNDER));
        let whole = rounded - x.constant(ROUNDER);
        let rest = whole.mul_add(x.constant(-LN_2[1]), whole.mul_add(x.constant(-LN_2[0]), x));
        let mut series = x.constant(TAYLOR[0]);
        for &coefficient in &TAYLOR[1..] {
            series = series.mul_add(rest, x.constant(coefficient));
        }
        series.times_power_of_two(rounded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_the_exponential_to_single_precision() {
        for step in 0..4000 {
            let x = step as f32 * -0.01;
            let found = Vector::splat(pulp::Scalar::new(), x).exp_of_negative().lanes.0[0];
            let ratio = f64::from(found) / f64::from(x).exp();
            assert!((ratio - 1.0).abs() < 2e-7, "{x}: {ratio}");
        }
    }
}
