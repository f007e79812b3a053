//! An output folder, and what a run may replace in it.

mod earlier;
mod kind;
mod manifest;
mod output;
mod staging;
mod unfinished;

pub(crate) use kind::{Kind, PREDICTIONS, SHARD_FILE, SPLITS, STUDY};
pub use output::Output;
