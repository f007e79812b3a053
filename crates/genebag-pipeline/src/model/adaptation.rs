//! What an adapted model keeps beyond an ordinary one.

use std::fmt;

use genebag_prep::FittedPrep;
use serde::{Deserialize, Serialize};

use super::shift::ShiftCheck;

/// The cohort that a model was adapted to. It prints as a phrase that follows "adapted to".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Adaptation {
    /// The cohort's name, such as that of its file. It may be empty.
    pub cohort: String,
    /// The number of its samples.
    pub samples: usize,
    /// The steps that take its values to the model's scale, such as `floor,log2`, or `none`. They
    /// stand in for the log and the limits that the model's own prep starts with.
    pub log_steps: String,
    /// The share of the model's weight on the genes that the cohort has, from 0 to 1.
    pub weight_kept: f64,
    /// The positive class's share, if it was given.
    pub prevalence: Option<f64>,
    /// The SHA-256 of its ids, and of its values of the model's genes.
    pub data_sha256: String,
}

impl fmt::Display for Adaptation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} samples", self.samples)?;
        if !self.cohort.is_empty() {
            write!(f, " of {}", self.cohort)?;
        }
        if self.log_steps != "none" {
            write!(f, ", logged by {}", self.log_steps)?;
        }
        if self.weight_kept < 1.0 {
            write!(f, ", with {} of the weight", percent(self.weight_kept))?;
        }
        self.prevalence.map_or(Ok(()), |share| write!(f, ", at a prevalence of {share}"))
    }
}

/// Rounded down, so that a share below a limit never prints as the limit.
pub(super) fn percent(share: f64) -> String {
    format!("{}%", (100.0 * share + 1e-9).floor())
}

/// The parts of an adapted model that predictions and a further adaptation need.
#[derive(Clone, Debug)]
pub(super) struct Adapted {
    /// The model's genes that the cohort lacks, in rising order. They are never read, but keep
    /// their weights for a later cohort that has them.
    pub(super) dropped: Vec<usize>,
    pub(super) trained_prep: FittedPrep,
    pub(super) trained_shift: ShiftCheck,
}
