//! Padded, aligned rows and the vector loops that the methods share.
//!
//! Everything here is inlined, so that it is compiled for the instruction set of its caller.

mod buffer;
mod largest;
mod submatrix;

use pulp::Simd;

pub(crate) use self::buffer::{Buffer, take};
pub(crate) use self::largest::{Largest, LargestSingle};
pub(crate) use self::submatrix::copy_submatrix;

/// Rows are padded to a multiple of this: one register of `f32`, or two of `f64`, with AVX-512.
const PADDING: usize = 16;

#[inline(always)]
pub(crate) const fn padded(count: usize) -> usize {
    count.next_multiple_of(PADDING)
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
fn lane_numbers<S: Simd>() -> S::u64s {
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
    // Sixteen registers of AVX2 do not hold the sums of the widest blocks.
    if S::F64_LANES == 8 && out.len() == 64 {
        subtract_block::<S, 64>(simd, out, 0, terms);
        return;
    }
    if S::F64_LANES == 8 && out.len() == 56 {
        subtract_block::<S, 56>(simd, out, 0, terms);
        return;
    }
    let mut first = 0;
    while S::F64_LANES == 8 && first + 80 < out.len() {
        first += subtract_block::<S, 64>(simd, out, first, terms.clone());
    }
    while first + 48 < out.len() {
        first += subtract_block::<S, 32>(simd, out, first, terms.clone());
    }
    match out.len() - first {
        48 => subtract_block::<S, 48>(simd, out, first, terms),
        40 => subtract_block::<S, 40>(simd, out, first, terms),
        32 => subtract_block::<S, 32>(simd, out, first, terms),
        24 => subtract_block::<S, 24>(simd, out, first, terms),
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
    let rows = &*positions(&mut scratch[..factors.len()], |i| is_nonzero(factors[i]));
    subtract_all(simd, out, rows.iter().map(|&i| (factors[i], &matrix[i * width..][..width])));
}

/// Whether a value is not ±0, on the integer units.
#[inline(always)]
pub(crate) fn is_nonzero(value: f64) -> bool {
    value.to_bits() << 1 != 0
}

/// Lists the positions in `list` that are wanted, at its front. There is no branch, which would be
/// mispredicted half the time.
#[inline(always)]
pub(crate) fn positions(list: &mut [usize], wanted: impl Fn(usize) -> bool) -> &mut [usize] {
    let mut count = 0;
    for index in 0..list.len() {
        list[count] = index;
        count += usize::from(wanted(index));
    }
    &mut list[..count]
}
