//! The place of the largest value in a row.

use pulp::Simd;

use super::lane_numbers;

/// Finds the largest of a run of values and its place in one reduction, by writing each value's
/// index over the last bits of its mantissa.
pub(crate) struct Largest<S: Simd> {
    simd: S,
    index_bits: u64,
    indices: S::u64s,
    best: S::f64s,
}

impl<S: Simd> Largest<S> {
    #[inline(always)]
    pub(crate) fn among(simd: S, count: usize) -> Self {
        let index_bits = count.next_power_of_two() as u64 - 1;
        Self { simd, index_bits, indices: lane_numbers::<S>(), best: simd.splat_f64s(f64::MIN) }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, values: S::f64s) {
        let simd = self.simd;
        let kept =
            simd.and_u64s(simd.transmute_u64s_f64s(values), simd.splat_u64s(!self.index_bits));
        let keys = simd.transmute_f64s_u64s(simd.or_u64s(kept, self.indices));
        self.best = simd.max_f64s(keys, self.best);
        self.indices = simd.add_u64s(self.indices, simd.splat_u64s(S::F64_LANES as u64));
    }

    /// The index of the largest value, if that is above `floor`.
    #[inline(always)]
    pub(crate) fn above(&self, floor: f64) -> Option<usize> {
        let key = self.simd.reduce_max_f64s(self.best);
        (key > floor).then_some((key.to_bits() & self.index_bits) as usize)
    }
}

/// [`Largest`] in single precision.
pub(crate) struct LargestSingle<S: Simd> {
    simd: S,
    index_bits: u32,
    indices: S::u32s,
    best: S::f32s,
}

impl<S: Simd> LargestSingle<S> {
    #[inline(always)]
    pub(crate) fn among(simd: S, count: usize) -> Self {
        let indices = S::as_simd_u32s(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]).0[0];
        let index_bits = count.next_power_of_two() as u32 - 1;
        Self { simd, index_bits, indices, best: simd.splat_f32s(f32::MIN) }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, values: S::f32s) {
        let simd = self.simd;
        let kept =
            simd.and_u32s(simd.transmute_u32s_f32s(values), simd.splat_u32s(!self.index_bits));
        let keys = simd.transmute_f32s_u32s(simd.or_u32s(kept, self.indices));
        self.best = simd.max_f32s(keys, self.best);
        self.indices = simd.add_u32s(self.indices, simd.splat_u32s(S::F32_LANES as u32));
    }

    #[inline(always)]
    pub(crate) fn index(&self) -> usize {
        (self.simd.reduce_max_f32s(self.best).to_bits() & self.index_bits) as usize
    }
}
