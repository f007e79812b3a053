use genebag_bagging::Rule;
use genebag_core::{Labels, Note, Samples};
use genebag_select::GeneRanking;
use genebag_svm::Cost;

use crate::classifier::{CLASSIFIERS, Classifier, KernelSettings};
use crate::reduction::Reduction;
use crate::selection::Selection;
use crate::{Error, Genes, MethodSettings};

const MOST_BAGS: usize = 100_000;
const TUNED_COSTS: [f64; 6] = [1e-3, 1e-2, 1e-1, 1.0, 1e1, 1e2];

/// A method whose settings are checked and resolved for one set of genes and classes.
#[derive(Clone, Debug)]
pub struct Method {
    pub(crate) settings: MethodSettings,
    pub(crate) selection: Selection,
    pub(crate) reduction: Option<Reduction>,
    pub(crate) classifier: &'static Classifier,
    pub(crate) kernel: KernelSettings,
    genes: Vec<Genes>,
    /// What `tuned` chooses from.
    curve: Vec<Genes>,
    costs: Vec<Cost>,
}

/// A gene count (never `tuned`) and a cost: what tuning chooses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Candidate {
    pub(crate) genes: Genes,
    pub(crate) cost: Cost,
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
        let (prefix, suffix) = settings
            .method
            .split_once('-')
            .map_or((None, &*settings.method), |(a, b)| (Some(a), b));
        let unknown = || {
            Error::Setting(format!(
                "`{}` is not a method; choose from {}",
                settings.method,
                Self::names().join(", ")
            ))
        };
        let classifier =
            CLASSIFIERS.iter().find(|known| known.name == suffix).ok_or_else(unknown)?;
        let reduction = prefix
            .map(|name| Reduction::new(name, &settings, classifier)?.ok_or_else(unknown))
            .transpose()?;
        if settings.bags > MOST_BAGS {
            return Err(Error::Setting(format!(
                "{} bags are past the limit of {MOST_BAGS}",
                settings.bags
            )));
        }
        let cost = Cost::new(settings.c).map_err(Error::setting)?;
        let costs = match settings.tune_c && classifier.has_cost {
            true => TUNED_COSTS.into_iter().map(Cost::new).collect::<Result<_, _>>()?,
            false => vec![cost],
        };
        let is_linear = settings.kernel.trim().eq_ignore_ascii_case("linear");
        if !classifier.has_cost && (settings.tune_c || !is_linear) {
            notes.push(Note::info(format!("{} has no kernel and no C to tune", settings.method)));
            settings.tune_c = false;
        }
        if reduction.is_none() && (settings.components.is_some() || settings.variance.is_some()) {
            notes.push(Note::info(format!(
                "{} has no reduction, so no components to choose",
                settings.method
            )));
        }
        let selection = Selection::new(&settings, gene_ids, class_count, &mut notes)?;
        let available = selection.available(gene_ids.len());
        let genes = match &settings.genes {
            Some(list) => Genes::fit_list(Genes::parse_list(list)?, available, &mut notes),
            None if !settings.gene_list.is_empty() => vec![Genes::All],
            None => Genes::curve(available).into_iter().chain([Genes::Tuned]).collect(),
        };
        let curve = match &genes[..] {
            [Genes::Tuned] => Genes::curve(available),
            listed => listed.iter().copied().filter(|&genes| genes != Genes::Tuned).collect(),
        };
        let kernel = KernelSettings::new(&settings)?;
        settings.name.get_or_insert_with(|| settings.method.clone());
        settings.filter = Some(selection.filter_name());
        settings.genes = Some(genes.iter().map(Genes::to_string).collect::<Vec<_>>().join(","));
        Ok((
            Self { settings, selection, reduction, classifier, kernel, genes, curve, costs },
            notes,
        ))
    }

    /// Every name that `method` takes.
    pub fn names() -> Vec<String> {
        let prefixes =
            [String::new()].into_iter().chain(Reduction::names().map(|name| format!("{name}-")));
        prefixes
            .flat_map(|prefix| {
                CLASSIFIERS.iter().map(move |known| format!("{prefix}{}", known.name))
            })
            .collect()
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
        &Rule::ALL[..if self.settings.bags == 0 { 1 } else { Rule::ALL.len() }]
    }

    /// The method in words, for a methods paragraph.
    pub fn description(&self) -> String {
        let mut text = self.classifier.description.to_string();
        if self.classifier.has_cost {
            let cost = match self.costs[..] {
                [cost] => format!("C = {}", cost.get()),
                _ => "C tuned from 0.001 to 100".into(),
            };
            text += &format!(" ({}, {cost})", self.kernel);
        }
        self.reduction.map_or(text.clone(), |reduction| format!("{text} on {reduction}"))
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
        self.selection.rank(samples, labels, keep)
    }

    /// What tuning chooses from for one gene set, in the order in which ties are won.
    pub(crate) fn candidates(&self, genes: Genes) -> Vec<Candidate> {
        let counts =
            if genes == Genes::Tuned { &self.curve[..] } else { std::slice::from_ref(&genes) };
        let with_costs = |&genes| self.costs.iter().map(move |&cost| Candidate { genes, cost });
        counts.iter().rev().flat_map(with_costs).collect()
    }

    /// The choice where there are too few samples to tune.
    pub(crate) fn untuned(&self, genes: Genes) -> Candidate {
        let cost = if let [cost] = self.costs[..] { cost } else { Cost::default() };
        Candidate { genes: genes.min(Genes::All), cost }
    }
}
