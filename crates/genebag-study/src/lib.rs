#![doc = include_str!("../README.md")]

mod added_value;
mod compat;
mod decisions;
mod error;
mod evaluation;
mod merge;
mod participants;
mod plan;
mod predict;
mod results;
mod run;
mod settings;
mod shard;
mod store;
mod subgroup;
mod summary;
mod tables;
mod verdict;

pub use compat::{design_warnings, likely_group};
#[doc(hidden)]
pub use decisions::{Decisions, NetBenefit};
pub use error::Error;
pub use evaluation::{Evaluation, GeneRow, PredictionRow, SplitRow};
pub use merge::Shards;
#[doc(hidden)]
pub use participants::Participants;
pub use plan::Plan;
pub use predict::{
    CohortMeasure, CohortPredictions, Predicting, Truth, cohort_calibration, cohort_measures,
    predict_cohort,
};
#[doc(hidden)]
pub use predict::{TRAINING_SET_WARNING, cohort_decisions};
pub use results::{
    AddedValue, Batch, Comparison, Headline, Key, LearningRow, Overview, ProfileResults, Results,
    StabilityRow, SummaryRow, TopGenes, Trial,
};
pub use run::{Control, Progress};
pub use settings::{ProfileSettings, Study};
pub use shard::Shard;
pub use store::Output;
pub use subgroup::{Subgroup, SubgroupMeasure};
pub use tables::signature_table;
pub use verdict::{Basis, Conclusion};
