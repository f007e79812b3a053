//! Padded, aligned rows and the vector loops that the methods share.
//!
//! Everything here is inlined, so that it is compiled for the instruction set of its caller.

use pulp::Simd;

/// Rows are padded to a multiple of this: one register of `f32`, or two of `f64`, with AVX-512.
const PADDING: usize = 16;
const CACHE_LINE: usize = 64;

pub(crate) fn padded(count: usize) -> usize {
    count.next_multiple_of(PADDING)
}

/// Memory that starts on a cache line and only ever grows.
#[derive(Default)]
pub(crate) struct Buffer<T> {
    values: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Buffer<T> {
    /// The first `count` values. They are lost if the buffer has to grow.
    #[inline(always)]
    pub(crate) fn first(&mut self, count: usize) -> &mut [T] {
        if self.values.len() < self.start + count {
            self.grow(count);
        }
        &mut self.values[self.start..][..count]
    }

    #[inline(always)]
    pub(crate) fn values(&self) -> &[T] {
        &self.values[self.start..]
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        let spare = CACHE_LINE / size_of::<T>();
        let room = if self.values.is_empty() { count } else { count + count / 4 };
        self.values = vec![T::default(); room + spare];
        self.start = self.values.as_ptr().align_offset(CACHE_LINE).min(spare);
    }
}

/// Splits `count` values off the front of `memory`.
#[inline(always)]
pub(crate) fn take<'a, T>(memory: &mut &'a mut [T], count: usize) -> &'a mut [T] {
    let (front, rest) = std::mem::take(memory).split_at_mut(count);
    *memory = rest;
    front
}

#[inline(always)]
pub(crate) fn lanes<S: Simd>(values: &[f64]) -> &[S::f64s] {
    S::as_simd_f64s(values).0
}

#[inline(always)]
pub(crate) fn lanes_mut<S: Simd>(values: &mut [f64]) -> &mut [S::f64s] {
    S::as_mut_simd_f64s(values).0
}

/// The maximum in one instruction, where `f64::max` takes three. NaN gives `b`.
#[inline(always)]
pub(crate) fn larger(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[inline(always)]
pub(crate) fn smaller(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// 0, 1, 2, … across one register.
#[inline(always)]
pub(crate) fn lane_numbers<S: Simd>() -> S::u64s {
    S::as_simd_u64s(&[0, 1, 2, 3, 4, 5, 6, 7]).0[0]
}

/// `values[index] = value`, as a store of the whole register: a wide load that follows a narrow
/// store has to wait for it to reach the cache.
#[inline(always)]
pub(crate) fn set<S: Simd>(simd: S, values: &mut [f64], index: usize, value: f64) {
    let register = &mut lanes_mut::<S>(values)[index / S::F64_LANES];
    let lane = simd.splat_u64s((index % S::F64_LANES) as u64);
    let here = simd.equal_u64s(lane_numbers::<S>(), lane);
    *register = simd.select_f64s(here, simd.splat_f64s(value), *register);
}

/// `out -= factor · row`, on padded rows.
#[inline(always)]
pub(crate) fn subtract<S: Simd>(simd: S, out: &mut [f64], factor: f64, row: &[f64]) {
    let factor = simd.splat_f64s(factor);
    for (out, &value) in lanes_mut::<S>(out).iter_mut().zip(lanes::<S>(row)) {
        *out = simd.negate_mul_add_e_f64s(factor, value, *out);
    }
}

/// `out -= Σ factor · row`, on padded rows, with the sums held in registers.
#[inline(always)]
pub(crate) fn subtract_all<'a, S: Simd>(
    simd: S,
    out: &mut [f64],
    terms: impl Iterator<Item = (f64, &'a [f64])> + Clone,
) {
    let mut first = 0;
    // Sixteen registers of AVX2 do not hold the sums of the widest block.
    while S::F64_LANES == 8 && first + 80 < out.len() {
        first += subtract_block::<S, 64>(simd, out, first, terms.clone());
    }
    while first + 48 < out.len() {
        first += subtract_block::<S, 32>(simd, out, first, terms.clone());
    }
    match out.len() - first {
        48 => subtract_block::<S, 48>(simd, out, first, terms),
        32 => subtract_block::<S, 32>(simd, out, first, terms),
        _ => subtract_block::<S, PADDING>(simd, out, first, terms),
    };
}

#[inline(always)]
fn subtract_block<'a, S: Simd, const N: usize>(
    simd: S,
    out: &mut [f64],
    first: usize,
    terms: impl Iterator<Item = (f64, &'a [f64])>,
) -> usize {
    let mut sums = [0.0; N];
    for (factor, row) in terms {
        let factor = simd.splat_f64s(factor);
        for (sum, &value) in
            lanes_mut::<S>(&mut sums).iter_mut().zip(lanes::<S>(&row[first..first + N]))
        {
            *sum = simd.mul_add_e_f64s(factor, value, *sum);
        }
    }
    for (out, &sum) in lanes_mut::<S>(&mut out[first..first + N]).iter_mut().zip(lanes::<S>(&sums))
    {
        *out = simd.sub_f64s(*out, sum);
    }
    N
}

/// `out -= Σ factors[i] · matrix[i]` over the nonzero factors, for a square padded matrix.
#[inline(always)]
pub(crate) fn subtract_product<S: Simd>(
    simd: S,
    out: &mut [f64],
    matrix: &[f64],
    factors: &[f64],
    scratch: &mut [usize],
) {
    let width = out.len();
    let rows = nonzero(factors, scratch);
    subtract_all(simd, out, rows.iter().map(|&i| (factors[i], &matrix[i * width..][..width])));
}

/// Lists the nonzero values without a branch, which would be mispredicted half the time.
#[inline(always)]
pub(crate) fn nonzero<'a>(values: &[f64], indices: &'a mut [usize]) -> &'a [usize] {
    let mut count = 0;
    for (index, value) in values.iter().enumerate() {
        indices[count] = index;
        count += usize::from(value.to_bits() << 1 != 0);
    }
    &indices[..count]
}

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
