//! A saved model on a new cohort: its calls and, where the classes are known, how well it did.

mod calls;
mod measures;
mod tables;

pub use calls::{CohortPredictions, Predicting, predict_cohort};
pub use measures::{CohortMeasure, Truth, cohort_measures};
