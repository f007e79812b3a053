//! The files of a study's folder, and the checks that come before any work.

use crate::store::{Header, Kind, SHARD_FILE, STUDY};
pub(super) use crate::store::{PREDICTIONS, SPLITS};
use crate::{Error, Output, Plan, Shard, Study};

pub(super) const SUMMARY: &str = "summary.tsv";
pub(super) const GENES: &str = "genes.tsv";
pub(super) const COMPARISONS: &str = "comparisons.tsv";
pub(super) const CONFUSION: &str = "confusion.tsv";
pub(super) const LEARNING: &str = "learning.tsv";
pub(super) const SUBGROUPS: &str = "subgroups.tsv";
pub(super) const STABILITY: &str = "stability.tsv";

/// Refuses a folder in which the tables would cost the user something.
pub(crate) fn claim_for_results(plan: &Plan, output: &mut Output) -> Result<(), Error> {
    claim(plan, Kind::Evaluation, output)?;
    for name in [SUMMARY, PREDICTIONS, SPLITS, GENES, COMPARISONS, CONFUSION] {
        output.check(name)?;
    }
    if plan.study.learning_curve {
        output.check(LEARNING)?;
    }
    if plan.profiles.iter().any(|profile| !profile.subgroup_columns.is_empty()) {
        output.check(SUBGROUPS)?;
    }
    if plan.profiles.len() > 1 { output.check(STABILITY) } else { Ok(()) }
}

/// The same for a shard.
pub(crate) fn claim_for_shard(plan: &Plan, shard: Shard, output: &mut Output) -> Result<(), Error> {
    output.check_shard(&Header::new(plan, shard)?)?;
    claim(plan, Kind::Shard, output)?;
    output.check(SHARD_FILE)
}

fn claim(plan: &Plan, kind: Kind, output: &mut Output) -> Result<(), Error> {
    for input in plan.study.files().iter().chain(&plan.asked.origin.file) {
        output.protect(input);
    }
    if runs_own_study(plan, output)? {
        output.keep_study();
    }
    output.check_replaceable(kind)?;
    if output.keeps_study() { Ok(()) } else { output.check(STUDY) }
}

/// Whether the study was read from the folder's study.ron. That file must then describe the run.
fn runs_own_study(plan: &Plan, output: &Output) -> Result<bool, Error> {
    let Some(file) = &plan.asked.origin.file else { return Ok(false) };
    let own = output.dir().join(STUDY);
    if !own.canonicalize().is_ok_and(|own| file.canonicalize().is_ok_and(|file| file == own)) {
        return Ok(false);
    }
    if Study::read(file)? != plan.asked {
        return Err(Error::file(
            &own,
            "the run reads this file but has other settings, such as --seed, so it would be \
             overwritten; change them in the file, or choose another folder",
        ));
    }
    Ok(true)
}
