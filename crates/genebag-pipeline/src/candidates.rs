//! A method's gene sets, and what tuning chooses from for each.

use genebag_core::Note;

use crate::learner::{Candidate, Criterion, GenePath, Learner};
use crate::{Error, Genes, MethodSettings};

#[derive(Clone, Debug)]
pub(crate) struct GeneSets {
    /// Those that give results, in rising order.
    pub(crate) asked: Vec<Genes>,
    /// The counts, and perhaps `all`, that `tuned`, `blend` and `smallest` draw on.
    pub(crate) curve: Vec<Genes>,
    pub(crate) path: GenePath,
    grid: Vec<f64>,
    untuned_parameter: Option<f64>,
}

impl GeneSets {
    pub(crate) fn new(
        settings: &MethodSettings,
        learner: &dyn Learner,
        available: usize,
        notes: &mut Vec<Note>,
    ) -> Result<Self, Error> {
        let path = learner.gene_path();
        let usual = Genes::curve(path.fewest_genes.map_or(0, |_| available.min(path.most_genes)));
        let asked = match &settings.genes {
            Some(list) => Genes::fit_list(Genes::parse_list(list)?, available, notes),
            None if !settings.gene_list.is_empty() => vec![Genes::All],
            None => [&usual[..], &[Genes::Tuned]].concat(),
        };
        for &genes in &asked {
            check_limit(genes, path, &settings.method)?;
        }
        let largest = asked.iter().filter_map(|genes| genes.count()).max();
        if let Some(count) = largest.filter(|&count| count > path.most_genes) {
            let (method, most) = (&settings.method, path.most_genes);
            let text = format!("{count} genes were asked for, and {method} stops at {most}");
            notes.push(Note::info(text).with_kind("fewer-genes"));
        }
        let listed: Vec<Genes> = asked.iter().copied().filter(|genes| genes.is_fixed()).collect();
        if listed.len() == 1 && asked.contains(&Genes::Blend) {
            let text = "`blend` averages the counts that are listed beside it, and there is one; \
                        list more, or none for the default ones";
            notes.push(Note::info(text).with_kind("unused-option"));
        }
        Ok(Self {
            asked,
            curve: if listed.is_empty() { usual } else { listed },
            path,
            grid: learner.grid().to_vec(),
            untuned_parameter: learner.untuned(),
        })
    }

    /// The set that stands for the method: the first of `tuned`, `blend` and `smallest` that it
    /// has, or else the most genes.
    pub(crate) fn headline(&self) -> Genes {
        self.asked.iter().copied().find(|genes| !genes.is_fixed()).unwrap_or(self.largest())
    }

    pub(crate) fn largest(&self) -> Genes {
        self.curve.last().copied().unwrap_or(Genes::All)
    }

    /// Whether a set is a choice among the genes, and not simply all of them.
    pub(crate) fn selects(&self, genes: Genes) -> bool {
        let widest = if genes == Genes::Blend { self.largest() } else { genes };
        let can_select = self.path.fewest_genes.is_some();
        can_select && (widest != Genes::All || !self.path.ends_with_all_genes)
    }

    pub(crate) fn criterion(&self, genes: Genes) -> Criterion {
        match (genes, self.path.steps) {
            (Genes::Tuned, Some(steps)) => steps.criterion,
            _ => Criterion::BalancedAccuracy,
        }
    }

    /// In the order in which ties are won: the most genes first.
    pub(crate) fn candidates(&self, genes: Genes) -> Vec<Candidate> {
        if let (Genes::Tuned, Some(steps)) = (genes, self.path.steps) {
            let end = Candidate::new(self.largest());
            return (1..steps.count).rev().map(|at| Candidate { step: Some(at), ..end }).collect();
        }
        let counts = if genes.is_chosen() { &self.curve[..] } else { &[genes] };
        let mut candidates = Vec::new();
        for plain in counts.iter().rev().copied().map(Candidate::new) {
            if self.grid.is_empty() {
                candidates.push(plain);
            }
            for &value in &self.grid {
                candidates.push(Candidate { parameter: Some(value), ..plain });
            }
        }
        candidates
    }

    /// The choice where there are too few samples to tune.
    pub(crate) fn untuned(&self, genes: Genes) -> Candidate {
        let genes = if genes.is_chosen() { Genes::All } else { genes };
        Candidate { parameter: self.untuned_parameter, ..Candidate::new(genes) }
    }
}

fn check_limit(genes: Genes, path: GenePath, method: &str) -> Result<(), Error> {
    match (genes, path.fewest_genes) {
        (Genes::Count(count), Some(fewest)) if count < fewest => Err(Error::Setting(format!(
            "{method} needs at least {fewest} genes; give a larger count to --genes"
        ))),
        (Genes::Count(_) | Genes::Smallest, None) => Err(Error::Setting(format!(
            "with these options {method} keeps every gene; give `all` or `tuned` to --genes"
        ))),
        _ => Ok(()),
    }
}
