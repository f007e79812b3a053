//! What the engine asks of a learner, and all that it hands one.

use std::fmt::Debug;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use genebag_bagging::Bags;
use genebag_core::{Labels, Matrix, Samples, Stop};
use genebag_options::Opt;

use super::members::Members;
use super::path::{Candidate, GenePath};
use crate::columns::SampleColumns;
use crate::{Error, MethodSettings};

/// What is known of a learner before it has settings.
#[derive(Debug)]
pub(crate) struct LearnerKind {
    /// As `--method` spells it.
    pub(crate) name: &'static str,
    /// Its own options. The command, study files and model files get them from here.
    pub(crate) options: &'static [Opt<MethodSettings>],
    pub(crate) reads: PrepStage,
    /// Whether it is handed all genes and picks its own, in place of a filter and a reduction.
    /// Such a learner has no bags unless they are asked for.
    pub(crate) chooses_genes: bool,
    /// Whether it is handed the Gram matrix.
    pub(crate) needs_gram: bool,
    /// How many components it gets from a reduction by default, if it needs few.
    pub(crate) components: Option<usize>,
    /// Reads its options.
    pub(crate) set_up: fn(&MethodSettings) -> Result<Arc<dyn Learner>, Error>,
}

impl LearnerKind {
    pub(crate) fn takes(&self, option: &str) -> bool {
        self.options.iter().any(|own| own.name == option)
    }

    /// Whether its grid is the SVM's C, which models and tables report.
    pub(crate) fn has_cost(&self) -> bool {
        self.takes("c")
    }
}

/// How far through the prep steps the values are when a learner reads them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PrepStage {
    /// Before any step, for a learner that needs only the order of a sample's values. It is handed
    /// their ranks among all genes, and a saved model's members the values. Both may be missing.
    Ranks,
    /// After the steps that come before `gene-z`. A missing value has the gene's training mean.
    BeforeGeneZ,
    /// After all steps.
    Prepared,
}

/// A learner with its settings. Public types hold one, and keep their auto traits by these bounds.
pub(crate) trait Learner: Debug + Send + Sync + UnwindSafe + RefUnwindSafe {
    /// In words, for a methods paragraph.
    fn description(&self) -> String;

    /// The values of its parameter that tuning chooses from, in the order in which ties are won.
    fn grid(&self) -> &[f64] {
        &[]
    }

    /// The parameter where there are too few samples to tune.
    fn untuned(&self) -> Option<f64> {
        self.grid().first().copied()
    }

    /// Which gene counts it takes, and what `tuned` chooses from.
    fn gene_path(&self) -> GenePath {
        GenePath::ANY_COUNT
    }

    /// Whether `--genes blend` may average its members, which must be linear in the genes.
    fn blends(&self) -> bool {
        false
    }

    /// Whether it fits all classes in one model, and not each against the rest.
    fn is_multiclass(&self) -> bool {
        false
    }

    /// Whether a larger class weighs more in its fit, unless class weights are asked for.
    fn heeds_class_sizes(&self) -> bool {
        true
    }

    /// Does the work that the candidates share, and returns one fit for each of them.
    fn fit_path<'a>(
        &'a self,
        task: Task<'a>,
        candidates: &[Candidate],
    ) -> Result<Vec<Box<dyn Fit + 'a>>, Error>;
}

/// A learner at one candidate, ready for bags.
pub(crate) trait Fit {
    /// The genes that it chose, as columns of the task's values. Its members read only those.
    fn genes(&self) -> Option<&[usize]> {
        None
    }

    /// The single classifier and then one member for each bag: one such block for two classes, and
    /// otherwise one for each class.
    fn members(&self, bags: &Bags) -> Result<Vec<Box<dyn Members>>, Error>;
}

/// The training samples, as a learner sees them. Nothing here leads to a test sample.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub(crate) values: &'a dyn Samples,
    pub(crate) labels: &'a Labels,
    /// The inner products of the values, if the learner needs them.
    pub(crate) gram: Option<&'a Matrix>,
    #[cfg_attr(not(test), expect(dead_code, reason = "SVM and LDA use expression alone"))]
    pub(crate) columns: &'a SampleColumns<'a>,
    /// Whether each class weighs the same, whatever its size.
    pub(crate) class_weights: bool,
    /// For any loop that may take long.
    pub(crate) stop: &'a Stop,
}

/// The two-class problems of a set of labels: one for two classes, else one for each class.
pub(crate) fn one_against_rest(labels: &Labels) -> Vec<Vec<bool>> {
    let first = usize::from(labels.class_count() == 2);
    (first..labels.class_count()).map(|class| labels.is_class(class)).collect()
}
