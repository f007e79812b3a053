use genebag_core::{Matrix, Samples};

use crate::{Error, Step};

/// The models of an elastic net, from the largest λ to the smallest.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    steps: Vec<Step>,
}

impl Path {
    pub(crate) fn new(steps: Vec<Step>) -> Self {
        Self { steps }
    }

    /// The models. There are 100 unless the settings ended the path early, and at least one.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Gives up the models.
    pub fn into_steps(self) -> Vec<Step> {
        self.steps
    }

    /// [`Step::scores`] of every step. It reads each sample only once.
    ///
    /// # Errors
    /// As [`Step::scores`].
    pub fn scores(&self, samples: &dyn Samples) -> Result<Vec<Matrix>, Error> {
        Step::scores_of_all(&self.steps, samples)
    }
}
