//! Running the checks.

use genebag_cohort::{Cohort, Error, Roles};
use genebag_core::Note;
use genebag_prep::Prep;

use crate::checks::{CHECKS, OF_THE_DESIGN};
use crate::data::Data;
use crate::finding::Finding;
use crate::memory;

/// What is to be done with a cohort, as far as it decides which artefacts reach the classifier.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Analysis {
    /// The prep steps. By default those that `auto` picks.
    pub prep: Option<Prep>,
    /// Whether the genes come from a fixed list.
    pub gene_list: bool,
    /// Whether a method standardises the genes within the batches that the cohort's roles name.
    pub adjusts_batch: bool,
    /// Whether another method then reads the prepared values without that.
    pub also_unadjusted: bool,
}

/// What is wrong with a cohort. The findings that can inflate a result come first.
///
/// The same cohort always gives the same findings. Most checks read an even spread of the genes.
///
/// # Errors
/// If the cohort's parts do not fit together, as [`Cohort::check`] says, or memory is short.
pub fn audit(cohort: &Cohort, analysis: &Analysis) -> Result<Vec<Finding>, Error> {
    cohort.check()?;
    memory::check(cohort.dataset.values(), analysis.prep.as_ref())
        .map_err(|shortage| Error::Setting(shortage.to_string()))?;
    let mut data = Data::new(cohort, &cohort.roles, analysis.prep.as_ref(), analysis.gene_list);
    (data.adjusts_batch, data.also_unadjusted) = (analysis.adjusts_batch, analysis.also_unadjusted);
    let mut findings: Vec<Finding> = Vec::new();
    for check in CHECKS {
        if !findings.iter().any(|earlier| check.explained_by.contains(&earlier.kind)) {
            findings.extend(check.run(&data));
        }
    }
    findings.sort_by_key(|finding| !finding.inflates);
    Ok(findings)
}

/// Only the findings on batches, groups and copies, with the columns playing other `roles`.
#[doc(hidden)]
pub fn audit_design(cohort: &Cohort, roles: &Roles) -> Vec<Finding> {
    let data = Data::new(cohort, roles, None, false);
    OF_THE_DESIGN.iter().filter_map(|check| check.run(&data)).collect()
}

/// Appends the findings to `notes`. A finding replaces a reader's shorter note of the same kind.
#[doc(hidden)]
pub fn add_findings(notes: &mut Vec<Note>, findings: &[Finding]) {
    notes.retain(|note| findings.iter().all(|finding| finding.kind != note.kind()));
    notes.extend(findings.iter().map(Finding::note));
}
