#![doc = include_str!("../README.md")]

mod compat;
mod decisions;
mod error;
mod evaluation;
mod merge;
mod plan;
mod predict;
mod results;
mod run;
mod settings;
mod shard;
mod store;
mod summary;
mod tables;

pub use compat::{design_warnings, likely_group};
#[doc(hidden)]
pub use decisions::{Decisions, NetBenefit};
pub use error::Error;
pub use evaluation::{Evaluation, GeneRow, PredictionRow, SplitRow};
pub use merge::Shards;
pub use plan::Plan;
pub use predict::{
    CohortMeasure, CohortPredictions, Predicting, Truth, cohort_calibration, cohort_measures,
    predict_cohort,
};
#[doc(hidden)]
pub use predict::{TRAINING_SET_WARNING, cohort_decisions, cohort_subgroups, cohort_verdict};
#[doc(hidden)]
pub use results::Participants;
pub use results::{
    AddedValue, Basis, Batch, Comparison, Conclusion, Headline, Key, LearningRow, Overview,
    ProfileResults, Results, StabilityRow, Subgroup, SubgroupMeasure, SummaryRow, TopGenes, Trial,
};
pub use run::{Control, Progress};
pub use settings::{ProfileSettings, Study};
pub use shard::Shard;
pub use store::Output;
pub use tables::signature_table;
