//! Loops over slices, compiled for the widest vector instructions that the CPU has.

use genebag_core::vectorised;

/// Independent partial sums. Their number is fixed, so every CPU adds in the same order.
const LANES: usize = 16;

/// The inner product of two slices, up to the end of the shorter one.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let length = a.len().min(b.len());
    let (a, a_rest) = a[..length].as_chunks::<LANES>();
    let (b, b_rest) = b[..length].as_chunks::<LANES>();
    let sums = vectorised(
        #[inline(always)]
        || {
            let mut sums = [0.0; LANES];
            for (a, b) in a.iter().zip(b) {
                for lane in 0..LANES {
                    sums[lane] += a[lane] * b[lane];
                }
            }
            sums
        },
    );
    let rest = a_rest.iter().zip(b_rest).fold(0.0, |sum, (a, b)| sum + a * b);
    let quarters: [f64; 4] =
        std::array::from_fn(|i| (sums[i] + sums[i + 4]) + (sums[i + 8] + sums[i + 12]));
    (quarters[0] + quarters[1]) + (quarters[2] + quarters[3]) + rest
}

/// Adds `factor` times `source` to `target`, up to the end of the shorter one.
pub fn add_scaled(target: &mut [f64], factor: f64, source: &[f64]) {
    vectorised(
        #[inline(always)]
        move || {
            for (target, source) in target.iter_mut().zip(source) {
                *target += factor * source;
            }
        },
    );
}

/// Whether no value is NaN or infinite.
pub fn all_finite(values: &[f64]) -> bool {
    // A loop with no early exit vectorises.
    vectorised(
        #[inline(always)]
        || values.iter().fold(true, |all, value| all & (value.abs() < f64::INFINITY)),
    )
}
