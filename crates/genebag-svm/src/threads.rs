//! Deals the members of an ensemble out to threads.

use std::sync::Mutex;

use genebag_core::{Matrix, Stop};
use rayon::prelude::*;

use crate::Solutions;
use crate::kkt::Verdict;

/// Members × samples², from which other threads are worth waking.
const PARALLEL_WORK: usize = 2_000_000;
/// Members × samples² that a thread takes at a time.
const BATCH_WORK: usize = 100_000;
/// The number of `f32` that the threads may hold together, if that is more than the Gram matrix.
const SCRATCH_VALUES: usize = 1 << 26;

/// Fits the members from `first` on. No fit depends on what its memory held before, so the way
/// that they are dealt out changes no bit.
pub(crate) fn fit_from<M: Default>(
    first: usize,
    bounds: &Matrix,
    stop: &Stop,
    all: &mut Solutions,
    memory: &mut M,
    fit: impl Fn(&mut M, &[f64], &mut [f64]) -> Verdict + Sync,
) {
    let (members, size) = (bounds.rows() - first, bounds.columns());
    let bounds = &bounds.as_slice()[first * size..];
    let coefficients = &mut all.coefficients.as_mut_slice()[first * size..];
    let biases = &mut all.biases[first..];
    let fit_batch = |memory: &mut M, bounds: &[f64], out: &mut [f64], biases: &mut [f64]| {
        let mut unconverged = 0;
        for ((bounds, out), bias) in bounds.chunks(size).zip(out.chunks_mut(size)).zip(biases) {
            if stop.check().is_err() {
                break;
            }
            let verdict = fit(memory, bounds, out);
            *bias = verdict.bias;
            unconverged += usize::from(!verdict.converged);
        }
        unconverged
    };
    if members * size * size < PARALLEL_WORK || rayon::current_num_threads() == 1 {
        all.unconverged += fit_batch(memory, bounds, coefficients, biases);
        return;
    }

    // Each worker brings its own memory, and the first member's may be the largest of all.
    *memory = M::default();
    let batch = BATCH_WORK.div_ceil(size * size);
    let rows = bounds.chunks(batch * size).zip(coefficients.chunks_mut(batch * size));
    let queue = Mutex::new(rows.zip(biases.chunks_mut(batch)));
    let next = || queue.lock().expect("taking a batch does not panic").next();
    let work = |_| {
        let (mut memory, mut unconverged) = (M::default(), 0);
        while let Some(((bounds, out), biases)) = next() {
            unconverged += fit_batch(&mut memory, bounds, out, biases);
        }
        unconverged
    };
    all.unconverged += (0..workers(bounds, size)).into_par_iter().map(work).sum::<usize>();
}

/// One for each thread, unless their copies of the Gram matrix would together outgrow it.
fn workers(bounds: &[f64], size: usize) -> usize {
    let present = |bounds: &[f64]| bounds.iter().filter(|&&bound| bound > 0.0).count();
    let largest = bounds.chunks(size).map(present).fold(1, usize::max);
    let affordable = (2 * size * size).max(SCRATCH_VALUES) / (largest * largest);
    affordable.min(rayon::current_num_threads())
}
