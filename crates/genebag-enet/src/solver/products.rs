//! The two products that take most of the solver's time: Xᵀr and Xβ, over some of the columns.

use pulp::Simd;
use rayon::prelude::*;

use crate::columns::Column;
use crate::vector::{LANES, Lanes, Vector, worth_threads};

/// So many columns are handled together, to share their loads and stores.
const TOGETHER: usize = 4;

/// The inner product of `residuals` with each column of `places`.
#[inline(always)]
pub(super) fn correlate<S: Simd>(
    simd: S,
    columns: &[Column],
    places: &[usize],
    residuals: &[Lanes],
    out: &mut [f32],
) {
    if !worth_threads(places.len() * residuals.len() * LANES) {
        return correlate_here(simd, columns, places, residuals, out);
    }
    places.par_chunks(64).zip(out.par_chunks_mut(64)).for_each(|(places, out)| {
        simd.vectorize(
            #[inline(always)]
            || correlate_here(simd, columns, places, residuals, out),
        );
    });
}

#[inline(always)]
fn correlate_here<S: Simd>(
    simd: S,
    columns: &[Column],
    places: &[usize],
    residuals: &[Lanes],
    out: &mut [f32],
) {
    let length = residuals.len();
    for (places, out) in places.chunks(TOGETHER).zip(out.chunks_mut(TOGETHER)) {
        // A short last batch repeats its last column.
        let column = |index: usize| &columns[places[index.min(places.len() - 1)]].values[..length];
        let batch = [column(0), column(1), column(2), column(3)];
        let mut sums = [Vector::splat(simd, 0.0); TOGETHER];
        for (index, &residual) in residuals.iter().enumerate() {
            let residual = Vector::new(simd, residual);
            for (sum, column) in sums.iter_mut().zip(batch) {
                *sum = Vector::new(simd, column[index]).mul_add(residual, *sum);
            }
        }
        let sums = [sums[0].sum(), sums[1].sum(), sums[2].sum(), sums[3].sum()];
        for (index, sum) in sums.into_iter().enumerate() {
            if index < places.len() {
                out[index] = sum;
            }
        }
    }
}

/// Adds to `out` each listed column times its factor.
#[inline(always)]
pub(super) fn combine<S: Simd>(
    simd: S,
    columns: &[Column],
    terms: &[(usize, f32)],
    out: &mut [Lanes],
) {
    if !worth_threads(terms.len() * out.len() * LANES) {
        return combine_here(simd, columns, terms, 0, out);
    }
    // Threads share out the samples, so each sum keeps its order.
    let share = out.len().div_ceil(rayon::current_num_threads());
    out.par_chunks_mut(share).enumerate().for_each(|(part, out)| {
        simd.vectorize(
            #[inline(always)]
            || combine_here(simd, columns, terms, part * share, out),
        );
    });
}

#[inline(always)]
fn combine_here<S: Simd>(
    simd: S,
    columns: &[Column],
    terms: &[(usize, f32)],
    first: usize,
    out: &mut [Lanes],
) {
    let length = out.len();
    // Backwards, since the columns that `correlate` read last are still in the cache.
    for terms in terms.rchunks(TOGETHER) {
        let mut batch =
            [(&columns[0].values[first..][..length], Vector::splat(simd, 0.0)); TOGETHER];
        for (index, entry) in batch.iter_mut().enumerate() {
            if let Some(&(place, factor)) = terms.get(index) {
                *entry = (&columns[place].values[first..][..length], Vector::splat(simd, factor));
            }
        }
        for (index, out) in out.iter_mut().enumerate() {
            let mut sum = Vector::splat(simd, 0.0);
            for (column, factor) in batch {
                sum = Vector::new(simd, column[index]).mul_add(factor, sum);
            }
            *out = (Vector::new(simd, *out) + sum).lanes;
        }
    }
}
