//! The files of a study's folder.

use crate::{Error, Output, Plan};

pub(crate) const STUDY: &str = "study.ron";
pub(crate) const SHARD_FILE: &str = "shard.bin";
pub(super) const SUMMARY: &str = "summary.tsv";
pub(super) const PREDICTIONS: &str = "predictions.tsv";
pub(super) const SPLITS: &str = "splits.tsv";
pub(super) const GENES: &str = "genes.tsv";
pub(super) const COMPARISONS: &str = "comparisons.tsv";
pub(super) const CONFUSION: &str = "confusion.tsv";
pub(super) const STABILITY: &str = "stability.tsv";

/// Refuses a folder in which a table would replace somebody else's file.
pub(crate) fn check_names(plan: &Plan, output: &Output) -> Result<(), Error> {
    for name in [STUDY, SUMMARY, PREDICTIONS, SPLITS, GENES, COMPARISONS, CONFUSION] {
        output.check(name)?;
    }
    if plan.profiles.len() > 1 { output.check(STABILITY) } else { Ok(()) }
}

pub(crate) fn write_study(plan: &Plan, output: &mut Output) -> Result<(), Error> {
    output.add(STUDY, plan.study.to_ron()?.as_bytes())
}
