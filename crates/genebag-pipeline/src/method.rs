use std::sync::Arc;

use genebag_bagging::{Bootstrap, Rule};
use genebag_core::{Labels, Note, Samples, Stop};
use genebag_select::GeneRanking;

use crate::candidates::GeneSets;
use crate::learner::{self, LEARNERS, Learner, LearnerKind, PrepStage};
use crate::reduction::Reduction;
use crate::selection::Selection;
use crate::{Error, Genes, MethodSettings, OperatingPoint};

const MOST_BAGS: usize = 100_000;

/// A method whose settings are checked and resolved for one set of genes and classes.
#[derive(Clone, Debug)]
pub struct Method {
    /// What files store and users see. The engine works from the fields below.
    settings: MethodSettings,
    pub(crate) selection: Selection,
    pub(crate) reduction: Option<Reduction>,
    pub(crate) kind: &'static LearnerKind,
    pub(crate) learner: Arc<dyn Learner>,
    pub(crate) bags: usize,
    balanced_bootstrap: bool,
    pub(crate) class_weights: bool,
    pub(crate) tunes_threshold: bool,
    pub(crate) operating_point: Option<OperatingPoint>,
    pub(crate) gene_sets: GeneSets,
    /// Whether it only names the results of a regression on covariates, and fits no learner.
    pub(crate) is_clinical: bool,
}

impl Method {
    /// Checks `settings` against the data, and says what it had to adjust.
    ///
    /// # Errors
    /// [`Error::Setting`] names the setting that is not valid.
    pub fn new(
        settings: &MethodSettings,
        gene_ids: &[String],
        class_count: usize,
    ) -> Result<(Self, Vec<Note>), Error> {
        let mut notes = Vec::new();
        let mut settings = settings.clone();
        settings.method = settings.method.trim().to_lowercase();
        let (reduction, kind) = reduction_and_learner(&settings)?;
        let MethodSettings { bags, balanced_bootstrap, class_weights, tune_threshold, .. } =
            settings;
        if bags > MOST_BAGS {
            return Err(Error::Setting(format!("{bags} bags are past the limit of {MOST_BAGS}")));
        }
        let operating_point = OperatingPoint::checked(&settings, class_count)?;
        let learner = learner::set_up(kind, &mut settings, &mut notes)?;
        if reduction.is_none() && (settings.components.is_some() || settings.variance.is_some()) {
            let text = format!("{} has no reduction, so no components to choose", settings.method);
            notes.push(Note::info(text).with_kind("unused-option"));
        }
        let selection = Selection::new(&settings, gene_ids, class_count, &mut notes)?;
        let available = selection.available(gene_ids.len());
        let gene_sets = GeneSets::new(&settings, &*learner, available, &mut notes)?;
        if gene_sets.asked.contains(&Genes::Blend) && (reduction.is_some() || !learner.blends()) {
            return Err(Error::Setting(format!(
                "`blend` averages linear SVMs on genes, so it needs --method svm with the linear \
                 kernel, and this is {}; choose `tuned` for --genes",
                describe(&*learner, reduction)
            )));
        }

        settings.name.get_or_insert_with(|| settings.method.clone());
        settings.filter = (!kind.chooses_genes).then(|| selection.filter_name());
        let words: Vec<String> = gene_sets.asked.iter().map(Genes::to_string).collect();
        settings.genes = Some(words.join(","));
        let method = Self {
            settings,
            selection,
            reduction,
            kind,
            learner,
            bags,
            balanced_bootstrap,
            class_weights,
            tunes_threshold: tune_threshold,
            operating_point,
            gene_sets,
            is_clinical: false,
        };
        Ok((method, notes))
    }

    /// Every name that `method` takes.
    pub fn names() -> Vec<String> {
        let mut names: Vec<String> = LEARNERS.iter().map(|kind| kind.name.into()).collect();
        for reduction in Reduction::names() {
            for kind in LEARNERS.iter().filter(|kind| !kind.chooses_genes) {
                names.push(format!("{reduction}-{}", kind.name));
            }
        }
        names
    }

    /// Every name that `filter` takes.
    pub fn filter_names() -> Vec<String> {
        Selection::filter_names()
    }

    /// The name in tables.
    pub fn name(&self) -> &str {
        self.settings.name.as_deref().unwrap_or_default()
    }

    /// The settings, with the name, the filter and the genes filled in.
    pub fn settings(&self) -> &MethodSettings {
        &self.settings
    }

    /// The gene sets to run, in rising order.
    pub fn genes(&self) -> &[Genes] {
        &self.gene_sets.asked
    }

    /// The rules that give results: `single`, and with bags the other four.
    pub fn rules(&self) -> &'static [Rule] {
        &Rule::ALL[..if self.bags == 0 { 1 } else { Rule::ALL.len() }]
    }

    /// The method in words, for a methods paragraph.
    pub fn description(&self) -> String {
        describe(&*self.learner, self.reduction)
    }

    /// Orders the first `keep` genes of prepared samples, as the method does in each training set.
    ///
    /// # Errors
    /// If the labels do not fit the samples, or a class has no sample.
    pub fn rank(
        &self,
        samples: &dyn Samples,
        labels: &Labels,
        keep: usize,
    ) -> Result<GeneRanking, Error> {
        self.selection.rank(samples, labels, keep, &Stop::new())
    }

    /// The gene set and the rule that stand for the method, fixed before any result is seen:
    /// the first of `tuned`, `blend` and `smallest` that it has, or else the most genes; `avg` if it
    /// has bags.
    #[doc(hidden)]
    pub fn headline(&self) -> (Genes, Rule) {
        (self.gene_sets.headline(), if self.bags == 0 { Rule::Single } else { Rule::Avg })
    }

    /// Whether a gene set is a choice among the genes, and not simply all of them.
    #[doc(hidden)]
    pub fn selects(&self, genes: Genes) -> bool {
        self.gene_sets.selects(genes)
    }

    /// Whether the learner picks its genes itself, so that a count is only a bound.
    #[doc(hidden)]
    pub fn chooses_genes(&self) -> bool {
        self.kind.chooses_genes
    }

    /// Whether the prep steps bear on it. If not, it reads the order of each sample's given values.
    #[doc(hidden)]
    pub fn reads_prep(&self) -> bool {
        self.kind.reads != PrepStage::Ranks
    }

    /// Whether it reads genes that are standardised within each batch.
    #[doc(hidden)]
    pub fn adjusts_batch(&self) -> bool {
        self.settings.adjusts_batch()
    }

    /// Whether it centres its probabilities between the classes of a batch that it adapts to.
    #[doc(hidden)]
    pub fn centres_new_batches(&self) -> bool {
        self.adjusts_batch() && !self.is_clinical
    }

    /// Whether it fits all classes in one model, and not each against the rest.
    #[doc(hidden)]
    pub fn is_multiclass(&self) -> bool {
        self.learner.is_multiclass()
    }

    /// In words, what `tuned` chooses in place of a gene count, and what it minimises.
    #[doc(hidden)]
    pub fn tuned_penalty(&self) -> Option<(&'static str, &'static str)> {
        self.gene_sets.path.steps.map(|steps| (steps.name, steps.criterion.loss()))
    }

    /// The counts, and perhaps `all`, that `tuned`, `blend` and `smallest` draw on.
    #[doc(hidden)]
    pub fn gene_curve(&self) -> &[Genes] {
        &self.gene_sets.curve
    }

    /// What names the result of the covariates alone.
    pub(crate) fn clinical(gene_ids: &[String]) -> Result<Self, Error> {
        let (name, genes) = (Some("clinical".into()), Some(Genes::All.to_string()));
        let settings = MethodSettings { name, genes, bags: 0, ..MethodSettings::default() };
        Ok(Self { is_clinical: true, ..Self::new(&settings, gene_ids, 2)?.0 })
    }

    /// What names its results with the covariates.
    pub(crate) fn with_clinical(&self) -> Self {
        let mut combined = Self { is_clinical: true, ..self.clone() };
        combined.settings.name = Some(format!("{}+clinical", self.name()));
        combined
    }

    /// Whether inner folds place its threshold.
    pub(crate) fn moves_threshold(&self) -> bool {
        self.tunes_threshold || self.operating_point.is_some()
    }

    /// Its bags, or none.
    pub(crate) fn bootstrap(&self, bagged: bool) -> Bootstrap {
        Bootstrap::new(if bagged { self.bags } else { 0 }).balanced(self.balanced_bootstrap)
    }
}

fn describe(learner: &dyn Learner, reduction: Option<Reduction>) -> String {
    match reduction {
        Some(reduction) => format!("{} on {reduction}", learner.description()),
        None => learner.description(),
    }
}

/// Reads a name such as `svm` or `pca-svm`.
fn reduction_and_learner(
    settings: &MethodSettings,
) -> Result<(Option<Reduction>, &'static LearnerKind), Error> {
    let name = &*settings.method;
    let unknown = || {
        let names = Method::names().join(", ");
        Error::Setting(format!("`{name}` is not a method; choose from {names}"))
    };
    let (reduction, learner) = name.split_once('-').unzip();
    let learner = learner.unwrap_or(name);
    let kind = LEARNERS.iter().find(|kind| kind.name == learner).ok_or_else(unknown)?;
    let Some(reduction) = reduction else { return Ok((None, kind)) };
    match Reduction::new(reduction, settings, kind.components)? {
        Some(reduction) if !kind.chooses_genes => Ok((Some(reduction), kind)),
        _ => Err(unknown()),
    }
}
