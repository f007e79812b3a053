//! The three ways to run a plan: in memory, in a folder, and as a shard.

use super::Evaluation;
use crate::run::fill_journal;
use crate::store::{Header, Journal, Journals, SHARD_FILE};
use crate::tables;
use crate::{Control, Error, Output, Plan, Shard};

impl Plan {
    /// Runs the study in memory. It touches no file.
    ///
    /// # Errors
    /// If a method fails on a split, and [`Error::Stopped`].
    pub fn evaluate(&self, control: &Control<'_>) -> Result<Evaluation, Error> {
        control.in_pool(|| {
            let journal = Journal::in_memory(self.study.journal_format());
            fill_journal(self, Shard::WHOLE, &journal, control)?;
            Evaluation::new(self, Journals::new(vec![journal]), None, &control.stop)
        })
    }

    /// Runs the study, or what an interrupted or stopped run of it in the same folder left, and
    /// stages its tables.
    ///
    /// # Errors
    /// As [`Self::evaluate`], and if the output cannot be written or holds what may not be replaced.
    pub fn evaluate_in(
        &self,
        output: &mut Output,
        control: &Control<'_>,
    ) -> Result<Evaluation, Error> {
        control.in_pool(|| {
            tables::claim_for_results(self, output)?;
            let journal = self.resume(Shard::WHOLE, output, control)?;
            Evaluation::new(self, Journals::new(vec![journal]), Some(output), &control.stop)
        })
    }

    /// Runs one share of the study, and stages it for [`Shards`](crate::Shards) to merge.
    ///
    /// # Errors
    /// As [`Self::evaluate_in`], and if the cohorts came from memory.
    pub fn evaluate_shard(
        &self,
        shard: Shard,
        output: &mut Output,
        control: &Control<'_>,
    ) -> Result<(), Error> {
        if self.profiles.iter().any(|profile| profile.settings.matrix.as_os_str().is_empty()) {
            return Err(Error::Setting(
                "merging reads the data again, so shards need a study whose data are in files"
                    .into(),
            ));
        }
        control.in_pool(|| {
            tables::claim_for_shard(self, shard, output)?;
            tables::write_study(self, output)?;
            self.resume(shard, output, control)?.copy_in_order(output.stream(SHARD_FILE)?)
        })
    }

    fn resume(
        &self,
        shard: Shard,
        output: &mut Output,
        control: &Control<'_>,
    ) -> Result<Journal, Error> {
        let journal = output.journal(&Header::new(self, shard)?, self.study.journal_format())?;
        let outcome = fill_journal(self, shard, &journal, control);
        // After any other failure, running again cannot help.
        if !matches!(outcome, Ok(()) | Err(Error::File { .. } | Error::Stopped(_))) {
            output.give_up_journal();
        }
        outcome.map(|()| journal)
    }
}
