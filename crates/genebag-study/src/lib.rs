#![doc = include_str!("../README.md")]

mod error;
mod permutation;
mod plan;
mod results;
mod run;
mod shard;
mod store;
mod study;
mod summary;
mod tables;

pub use error::Error;
pub use plan::{Plan, design_warnings, likely_group};
pub use results::{
    Batch, Comparison, Headline, Key, Overview, ProfileResults, Results, StabilityRow, SummaryRow,
    TopGenes, Trial,
};
pub use run::Progress;
pub use shard::{Shard, Shards};
pub use store::Output;
pub use study::{ProfileSettings, Study};
pub use summary::{CohortMeasure, Truth, cohort_measures};
