//! A saved model on a new cohort: its calls and, where the classes are known, how well it did.

mod appraisal;
mod batches;
mod calls;
mod covariates;
mod labels;
mod measures;
mod pooled;
mod tables;
mod training_set;

pub use appraisal::{cohort_subgroups, cohort_verdict};
pub use calls::{CohortPredictions, Predicting, predict_cohort};
pub use measures::{CohortMeasure, Truth, cohort_calibration, cohort_decisions, cohort_measures};
pub use training_set::TRAINING_SET_WARNING;
