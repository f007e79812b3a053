//! One fold, from its samples to its members' scores. The files follow that way:
//!
//! 1. `samples`: the training and the test samples of a split.
//! 2. `prepare`: the prep steps, fitted on the training samples; then `adjust`, where a method
//!    standardises the genes within each batch of samples.
//! 3. `schedule`: for each job, rank the genes, then
//! 4. `features`: take the first so many, with their Gram matrix, then
//! 5. `reduce`: reduce them, if the method does, then
//! 6. `bagging`: draw, fit and hand over the members, a batch at a time.
//! 7. `scoring`: score the test samples, and average the counts of a blend.

mod adjust;
mod bagging;
mod calls;
mod features;
mod gene_marks;
mod group;
mod job;
mod prepare;
mod reduce;
mod samples;
mod schedule;
mod scoring;

pub(crate) use adjust::{TrainingBatch, around_gene_z};
pub(crate) use bagging::{BATCH_BAGS, KEPT_COUNTS};
pub(crate) use features::{GeneView, starts_afresh};
pub(crate) use job::Job;
pub(crate) use prepare::{Fold, KnownPrep};
pub(crate) use samples::{SampleSet, TrainingSet};
pub(crate) use scoring::ScoredBatch;
