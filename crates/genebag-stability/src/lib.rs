#![doc = include_str!("../README.md")]

mod algorithm;
mod gene_tally;

pub use algorithm::{Success, delta_a, delta_r};
pub use gene_tally::GeneTally;
