//! Reading a plan's finished work back.

use std::sync::Arc;

use genebag_core::Stop;
use genebag_cv::Split;
use genebag_pipeline::MethodOutcome;
use rayon::prelude::*;

use super::{Journal, PermutationRecord, SplitRecord};
use crate::Error;
use crate::plan::{Profile, Unit, Work};

/// The shards in order, or the one journal of a whole run.
#[derive(Clone, Debug)]
pub(crate) struct Journals(Arc<[Journal]>);

/// One of a profile's own splits, read back.
pub(crate) struct FinishedSplit {
    pub(crate) unit: Unit,
    /// Its place among the profile's splits.
    pub(crate) number: usize,
    pub(crate) outcomes: Vec<MethodOutcome>,
}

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
        let methods = match (unit.work, &profile.learning_curve) {
            (Work::Learning(..), Some(curve)) => curve.pipeline.methods(),
            _ => profile.methods(),
        };
        let mut outcomes =
            record.load(profile, methods, split.test().len()).ok_or_else(|| self.damaged(unit))?;
        profile.decide(&mut outcomes, split);
        Ok(outcomes)
    }

    /// Reads the splits among `units` a few at a time in parallel, and shows them in their order.
    pub(crate) fn each_few_splits(
        &self,
        profiles: &[Profile],
        units: &[Unit],
        stop: &Stop,
        mut visit: impl FnMut(&[FinishedSplit]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut splits = Vec::new();
        for &unit in units {
            if let Work::Split(number) = unit.work {
                splits.push((unit, number));
            }
        }
        for few in splits.chunks(4 * rayon::current_num_threads()) {
            stop.check()?;
            let read = few.par_iter().map(|&(unit, number)| {
                let profile = &profiles[unit.profile];
                let outcomes = self.outcomes(unit, profile, &profile.splits[number])?;
                Ok(FinishedSplit { unit, number, outcomes })
            });
            visit(&read.collect::<Result<Vec<_>, Error>>()?)?;
        }
        Ok(())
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
