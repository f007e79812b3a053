//! Loops over vectors. Each sum has a fixed number of partial sums, so every CPU gives one result.

mod exponential;

pub(crate) use exponential::exp_of_negative;

/// How many single-precision values the widest vector holds.
pub(crate) const LANES: usize = 16;

/// The values of consecutive samples, on one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct Lanes(pub(crate) [f32; LANES]);

impl Lanes {
    pub(crate) const ZERO: Self = Self([0.0; LANES]);
}

#[inline(always)]
pub(crate) fn dot(a: &[Lanes], b: &[Lanes]) -> f32 {
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..LANES {
            sums[lane] += a.0[lane] * b.0[lane];
        }
    }
    sums.iter().sum()
}

#[inline(always)]
pub(crate) fn add_scaled(target: &mut [Lanes], factor: f32, source: &[Lanes]) {
    for (target, source) in target.iter_mut().zip(source) {
        for lane in 0..LANES {
            target.0[lane] += factor * source.0[lane];
        }
    }
}
