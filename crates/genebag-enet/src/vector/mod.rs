//! Arithmetic on 16 values at once, in as many registers as the CPU needs for them.
//!
//! The width is the same everywhere, so sums have one order and every CPU gives the same result.
//! All of it is inlined, to be compiled for the instruction set of its caller.

mod exponential;
mod lanes;
mod operations;

pub(crate) use lanes::{LANES, Lanes, padded, values, values_mut};
pub(crate) use operations::Vector;

/// Adding this rounds a small number to a whole one, which is then in the lowest bits.
pub(crate) const ROUNDER: f32 = 12_582_912.0;

/// Whether a pass over so many values repays handing it to other threads.
pub(crate) fn worth_threads(values: usize) -> bool {
    values >= 1 << 20 && rayon::current_num_threads() > 1
}
