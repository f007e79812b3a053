#![doc = include_str!("../README.md")]

mod candidates;
mod classifier;
mod error;
mod pair;
mod rank_sums;
mod ranks;
mod search;

pub use classifier::Classifier;
pub use error::Error;
pub use pair::{Pair, mean_vote};
pub use ranks::rank_within_samples;
