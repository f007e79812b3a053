use std::sync::Arc;

use genebag_bagging::{Bootstrap, Rule};
use genebag_core::{Labels, Note, Samples, Stop};
use genebag_select::GeneRanking;

use crate::learner::{self, Candidate, LEARNERS, Learner, LearnerKind};
use crate::reduction::Reduction;
use crate::selection::Selection;
use crate::{Error, Genes, MethodSettings};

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
    genes: Vec<Genes>,
    /// What `tuned` chooses from.
    curve: Vec<Genes>,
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
        let learner = learner::set_up(kind, &mut settings, &mut notes)?;
        if reduction.is_none() && (settings.components.is_some() || settings.variance.is_some()) {
            let text = format!("{} has no reduction, so no components to choose", settings.method);
            notes.push(Note::info(text).with_kind("unused-option"));
        }
        let selection = Selection::new(&settings, gene_ids, class_count, &mut notes)?;
        let available = selection.available(gene_ids.len());
        let genes = gene_sets(&settings, available, &mut notes)?;
        let curve = match &genes[..] {
            [Genes::Tuned] => Genes::curve(available),
            listed => listed.iter().copied().filter(|&genes| genes != Genes::Tuned).collect(),
        };

        settings.name.get_or_insert_with(|| settings.method.clone());
        settings.filter = Some(selection.filter_name());
        settings.genes = Some(genes.iter().map(Genes::to_string).collect::<Vec<_>>().join(","));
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
            genes,
            curve,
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
        &self.genes
    }

    /// The rules that give results: `single`, and with bags the other four.
    pub fn rules(&self) -> &'static [Rule] {
        &Rule::ALL[..if self.bags == 0 { 1 } else { Rule::ALL.len() }]
    }

    /// The method in words, for a methods paragraph.
    pub fn description(&self) -> String {
        let learner = self.learner.description();
        match self.reduction {
            Some(reduction) => format!("{learner} on {reduction}"),
            None => learner,
        }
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
    /// `tuned` if it has that, or else the most genes; `avg` if it has bags.
    #[doc(hidden)]
    pub fn headline(&self) -> (Genes, Rule) {
        let preferred = [Genes::Tuned, Genes::All].into_iter().find(|it| self.genes.contains(it));
        let largest = self.genes.iter().filter_map(|genes| genes.count()).max();
        let genes = preferred.or(largest.map(Genes::Count)).unwrap_or(Genes::All);
        (genes, if self.bags == 0 { Rule::Single } else { Rule::Avg })
    }

    /// Its bags, or none.
    pub(crate) fn bootstrap(&self, bagged: bool) -> Bootstrap {
        Bootstrap::new(if bagged { self.bags } else { 0 }).balanced(self.balanced_bootstrap)
    }

    /// What tuning chooses from for one gene set, in the order in which ties are won.
    pub(crate) fn candidates(&self, genes: Genes) -> Vec<Candidate> {
        let counts = if genes == Genes::Tuned { &self.curve[..] } else { &[genes] };
        let grid = self.learner.grid();
        let mut candidates = Vec::new();
        for &genes in counts.iter().rev() {
            if grid.is_empty() {
                candidates.push(Candidate { genes, parameter: None });
            }
            candidates
                .extend(grid.iter().map(|&value| Candidate { genes, parameter: Some(value) }));
        }
        candidates
    }

    /// The choice where there are too few samples to tune.
    pub(crate) fn untuned(&self, genes: Genes) -> Candidate {
        let genes = if genes == Genes::Tuned { Genes::All } else { genes };
        Candidate { genes, parameter: self.learner.untuned() }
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

fn gene_sets(
    settings: &MethodSettings,
    available: usize,
    notes: &mut Vec<Note>,
) -> Result<Vec<Genes>, Error> {
    Ok(match &settings.genes {
        Some(list) => Genes::fit_list(Genes::parse_list(list)?, available, notes),
        None if !settings.gene_list.is_empty() => vec![Genes::All],
        None => Genes::curve(available).into_iter().chain([Genes::Tuned]).collect(),
    })
}
