//! Splits, schemes and permutations, through the public API.

mod designs;
mod permutation;
mod schemes;
mod split;
mod text;
