//! Entry points that forward to the engine, which never calls them.

use genebag_audit::{Finding, audit_design};
use genebag_core::Note;
use genebag_io::{Annotations, Cohort, Column, Source};

use crate::{Control, Error, Output, Plan, Progress, Results, Shard};

impl Plan {
    /// As [`Self::evaluate_in`], on the current rayon pool.
    ///
    /// # Errors
    /// If a method fails on a split, or the output cannot be written.
    pub fn run(&self, output: &mut Output, progress: &Progress<'_>) -> Result<Results, Error> {
        Ok(self.evaluate_in(output, &on_current_pool(progress))?.into_results())
    }

    /// As [`Self::evaluate_shard`], on the current rayon pool.
    ///
    /// # Errors
    /// As [`Self::run`].
    pub fn run_shard(
        &self,
        shard: Shard,
        output: &mut Output,
        progress: &Progress<'_>,
    ) -> Result<(), Error> {
        self.evaluate_shard(shard, output, &on_current_pool(progress))
    }
}

fn on_current_pool<'a>(progress: &'a Progress<'a>) -> Control<'a> {
    Control::default().with_progress(progress).on_current_pool()
}

/// Warns of copies of a sample, of batches that coincide with the classes, and of patients with
/// several samples where no group is given.
///
/// Batches are the further columns that `source` asks for, and those with names such as `batch` or `site`.
pub fn design_warnings(cohort: &Cohort, source: &Source) -> Vec<Note> {
    audit_design(cohort, &source.roles()).iter().map(Finding::note).collect()
}

/// A column that is named like `patient` and holds some value more than once.
pub fn likely_group(annotations: &Annotations) -> Option<&Column> {
    genebag_audit::likely_group(annotations)
}
