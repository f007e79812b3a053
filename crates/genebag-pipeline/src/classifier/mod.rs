//! The classifiers. Each is one file here and one row of [`CLASSIFIERS`].

mod lda;
mod members;
mod svm;

use genebag_bagging::Bags;
use genebag_core::Labels;
use genebag_svm::Cost;

pub(crate) use members::{Members, Scorer};
pub(crate) use svm::{KernelSettings, SvmProblem};

use crate::space::Space;
use crate::{Error, Method};

pub(crate) static CLASSIFIERS: &[Classifier] = &[svm::SVM, lda::LDA, lda::DIAGONAL_LDA];

#[derive(Debug)]
pub(crate) struct Classifier {
    /// As `--method` spells it.
    pub(crate) name: &'static str,
    pub(crate) description: &'static str,
    /// Whether C and the kernel apply.
    pub(crate) has_cost: bool,
    /// How many components it gets from a reduction by default, if it needs few.
    pub(crate) components: Option<usize>,
    /// Fits the single classifier and then one member for each bag.
    pub(crate) fit: fn(&mut Space<'_>, &Task<'_>) -> Result<Members, Error>,
}

/// One two-class problem on the training samples of a space.
pub(crate) struct Task<'a> {
    pub(crate) method: &'a Method,
    pub(crate) cost: Cost,
    pub(crate) positive: &'a [bool],
    pub(crate) bags: &'a Bags,
}

/// The two-class problems of a set of labels: one for two classes, else one for each class.
pub(crate) fn one_against_rest(labels: &Labels) -> Vec<Vec<bool>> {
    let first = usize::from(labels.class_count() == 2);
    (first..labels.class_count()).map(|class| labels.is_class(class)).collect()
}
