//! Reading a plan's finished work back.

use std::sync::Arc;

use genebag_cv::Split;
use genebag_pipeline::MethodOutcome;

use super::{Journal, PermutationRecord, SplitRecord};
use crate::Error;
use crate::plan::{Profile, Unit};

/// The shards in order, or the one journal of a whole run.
#[derive(Clone, Debug)]
pub(crate) struct Journals(Arc<[Journal]>);

impl Journals {
    pub(crate) fn new(journals: Vec<Journal>) -> Self {
        Self(journals.into())
    }

    /// What the methods gave on a unit's split.
    pub(crate) fn outcomes(
        &self,
        unit: Unit,
        profile: &Profile,
        split: &Split,
    ) -> Result<Vec<MethodOutcome>, Error> {
        let record: SplitRecord = self.holding(unit).read(unit.number)?;
        record.load(profile, split.test().len()).ok_or_else(|| self.damaged(unit))
    }

    pub(crate) fn permutation(&self, unit: Unit) -> Result<PermutationRecord, Error> {
        self.holding(unit).read(unit.number)
    }

    /// The error for a record that does not fit its profile.
    pub(crate) fn damaged(&self, unit: Unit) -> Error {
        self.holding(unit).damaged()
    }

    fn holding(&self, unit: Unit) -> &Journal {
        &self.0[unit.number % self.0.len()]
    }
}
