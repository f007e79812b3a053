//! The learners. Each is one file here and one row of [`LEARNERS`].

mod classifier;
mod interface;
mod lda;
mod members;
#[cfg(test)]
mod probe;
mod svm;
mod svm_settings;

use std::sync::Arc;

use genebag_core::Note;

pub(crate) use classifier::{Classifier, KernelScorer, Scorer};
pub(crate) use interface::{
    Candidate, Fit, Learner, LearnerKind, PrepStage, Task, one_against_rest,
};
pub(crate) use members::{Coefficients, Members, TestSamples};
pub(crate) use svm::SvmProblem;

use crate::{Error, MethodSettings};

pub(crate) static LEARNERS: &[LearnerKind] = &[
    svm::SVM,
    lda::LDA,
    lda::DIAGONAL_LDA,
    #[cfg(test)]
    probe::RAW,
    #[cfg(test)]
    probe::UNSCALED,
];

/// Sets up a learner, and takes out of `settings` the other learners' options, with a note on each.
pub(crate) fn set_up(
    kind: &LearnerKind,
    settings: &mut MethodSettings,
    notes: &mut Vec<Note>,
) -> Result<Arc<dyn Learner>, Error> {
    if !kind.has_cost() {
        notes.extend(svm_settings::set_aside(settings)?);
    }
    for option in LEARNERS.iter().flat_map(|other| other.options) {
        if !kind.takes(option.name) && settings.further.remove(option.name) {
            let text = format!("{} has no use for --{}", settings.method, option.flag());
            notes.push(Note::info(text).with_kind("unused-option"));
        }
    }
    (kind.set_up)(settings)
}
