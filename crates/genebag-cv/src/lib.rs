#![doc = include_str!("../README.md")]

mod bootstrap;
mod error;
mod holdout;
mod kfold;
mod permutation;
mod scheme;
mod split;
mod units;

pub use error::Error;
pub use permutation::permuted;
pub use scheme::Scheme;
pub use split::{Split, leave_one_level_out};
pub use units::possible_folds;
