//! The learners. Each is one file here and one row of [`LEARNERS`].

mod classifier;
mod enet;
mod interface;
mod joint;
mod lda;
mod members;
mod pairs;
mod pam;
mod path;
#[cfg(test)]
mod probe;
mod svm;
mod svm_settings;
mod tsp;

use std::sync::Arc;

use genebag_core::Note;

pub(crate) use classifier::{Classifier, KernelScorer, Scorer};
pub(crate) use interface::{Fit, Learner, LearnerKind, PrepStage, Task, one_against_rest};
pub(crate) use members::{Coefficients, Members, Stored, TestSamples};
pub(crate) use pairs::PairLists;
pub(crate) use path::{Candidate, Criterion, GenePath};
pub(crate) use svm::SvmProblem;

use crate::batches::ADJUST_BATCH;
use crate::selection::Selection;
use crate::{Error, MethodSettings};

pub(crate) static LEARNERS: &[LearnerKind] = &[
    svm::SVM,
    lda::LDA,
    lda::DIAGONAL_LDA,
    enet::ENET,
    pam::PAM,
    tsp::TSP,
    #[cfg(test)]
    probe::RANKED,
    #[cfg(test)]
    probe::UNSCALED,
];

/// The learner of this name, without a reduction.
pub(crate) fn named(name: &str) -> Option<&'static LearnerKind> {
    LEARNERS.iter().find(|kind| kind.name.eq_ignore_ascii_case(name.trim()))
}

/// Sets up a learner, and takes out of `settings` the other learners' options, with a note on each.
pub(crate) fn set_up(
    kind: &LearnerKind,
    settings: &mut MethodSettings,
    notes: &mut Vec<Note>,
) -> Result<Arc<dyn Learner>, Error> {
    let mut unused = Vec::new();
    if kind.chooses_genes
        && let Some(filter) = settings.filter.take()
    {
        Selection::check_filter(&filter)?;
        unused.push("--filter, since it chooses its own genes".into());
    }
    if !kind.has_cost() {
        // Recursive elimination fits SVMs for any learner.
        let eliminates = settings.filter.as_deref().is_some_and(Selection::is_elimination);
        notes.extend(svm_settings::set_aside(settings, eliminates)?);
    }
    for option in LEARNERS.iter().flat_map(|other| other.options) {
        if !kind.takes(option.name) && settings.further.remove(option.name) {
            unused.push(format!("--{}", option.flag()));
        }
    }
    if kind.reads == PrepStage::Ranks && settings.further.get(&ADJUST_BATCH) == Some("true") {
        settings.further.remove(ADJUST_BATCH.name);
        unused.push("--adjust-batch, since it reads only the order of each sample's values".into());
    }
    if settings.balanced_bootstrap && settings.bags == 0 {
        unused.push("--balanced-bootstrap without --bags".into());
    }
    let learner = (kind.set_up)(settings)?;
    if !learner.heeds_class_sizes() && std::mem::take(&mut settings.class_weights) {
        unused.push("--class-weights, since it weighs each class the same anyway".into());
    }
    for option in unused {
        let text = format!("{} has no use for {option}", settings.method);
        notes.push(Note::info(text).with_kind("unused-option"));
    }
    Ok(learner)
}
