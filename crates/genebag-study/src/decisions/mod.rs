//! What one result's calls mean for a decision: predictive values, calibration, net benefit and
//! confidence. A validation and a labelled cohort are judged alike.

mod column;
mod curves;
mod estimates;
mod notes;
mod tested;

pub(crate) use column::{CONFIDENT, add_confident};
pub use curves::{Decisions, NetBenefit};
pub(crate) use estimates::{Estimate, Recall};
pub(crate) use notes::{prevalence_note, reached_note, target_warnings};
pub(crate) use tested::TestedCalls;
