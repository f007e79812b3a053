use bytemuck::{Pod, Zeroable};

/// How many single-precision values the widest register holds.
pub(crate) const LANES: usize = 16;

/// The values of consecutive samples or genes, on one cache line.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Lanes(pub(crate) [f32; LANES]);

/// Zeros for at least `count` values.
pub(crate) fn padded(count: usize) -> Vec<Lanes> {
    vec![Lanes::default(); count.div_ceil(LANES)]
}

#[inline(always)]
pub(crate) fn values(lanes: &[Lanes]) -> &[f32] {
    bytemuck::cast_slice(lanes)
}

#[inline(always)]
pub(crate) fn values_mut(lanes: &mut [Lanes]) -> &mut [f32] {
    bytemuck::cast_slice_mut(lanes)
}
