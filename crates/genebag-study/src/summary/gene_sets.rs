//! Which genes the splits selected, and what tuning chose.

use genebag_core::{Measure, Note, Undefined};
use genebag_metrics::Metric;
use genebag_pipeline::{GeneSetOutcome, Genes, MethodOutcome, TieCount};
use genebag_stability::GeneTally;

use super::scorecard::Average;
use super::small_classes::untuned_warning;
use crate::plan::Profile;

/// One gene set of one method, over all splits.
#[derive(Debug)]
pub(crate) struct GeneSetTotals {
    pub(crate) method: usize,
    pub(crate) genes: Genes,
    /// The number of genes used in each split.
    pub(crate) counts: Vec<usize>,
    pub(crate) stability: Measure,
    /// Each selected gene with its frequency, the most frequent first.
    pub(crate) frequencies: Vec<(usize, f64)>,
    /// The values that tuning chose.
    pub(crate) choices: Vec<(Metric, Average)>,
}

/// One gene set of one method, over the splits so far.
struct GeneSet {
    method: usize,
    genes: Genes,
    selected: GeneTally,
    counts: Vec<usize>,
    log_costs: Average,
}

/// Follows every gene set of a profile, in the order of the methods.
pub(super) struct GeneSets<'a> {
    profile: &'a Profile,
    sets: Vec<GeneSet>,
    /// For each method.
    ties: Vec<TieCount>,
    unconverged: usize,
    fewest_inner_folds: Option<usize>,
}

impl<'a> GeneSets<'a> {
    pub(super) fn new(profile: &'a Profile) -> Self {
        let mut sets = Vec::new();
        for (index, method) in profile.methods().iter().enumerate() {
            sets.extend(method.genes().iter().map(|&genes| GeneSet {
                method: index,
                genes,
                selected: GeneTally::new(profile.input.gene_ids.len()),
                counts: Vec::new(),
                log_costs: Average::default(),
            }));
        }
        let ties = vec![TieCount::default(); profile.methods().len()];
        Self { profile, sets, ties, unconverged: 0, fewest_inner_folds: None }
    }

    /// `None` if a list of genes does not fit the profile.
    pub(super) fn add(&mut self, outcomes: &[MethodOutcome]) -> Option<()> {
        let mut sets = self.sets.iter_mut();
        let methods = self.profile.methods().iter().zip(&mut self.ties);
        for ((method, ties), outcome) in methods.zip(outcomes) {
            method.count_ties(outcome, ties);
            for (outcome, selected) in outcome.gene_sets.iter().zip(method.selected_genes(outcome)?)
            {
                let set = sets.next()?;
                if method.selects(set.genes) {
                    set.selected.add(selected).ok()?;
                }
                set.counts.push(outcome.gene_count);
                set.log_costs.add(Ok(outcome.cost.log10()));
                self.unconverged += outcome.unconverged;
                self.fewest_inner_folds =
                    self.fewest_inner_folds.into_iter().chain(outcome.inner_folds).min();
            }
        }
        Some(())
    }

    /// The totals, and what they give cause to say.
    pub(super) fn totals(&self) -> (Vec<GeneSetTotals>, Vec<Note>) {
        let totals: Vec<GeneSetTotals> = self.sets.iter().map(|set| self.total(set)).collect();
        let mut notes = Vec::from_iter(totals.iter().find_map(|set| self.shortfall_note(set)));
        notes.extend(self.fewest_inner_folds.and_then(GeneSetOutcome::inner_folds_note));
        if self.fewest_inner_folds == Some(0) {
            notes.extend(untuned_warning(self.profile));
        }
        notes.extend(GeneSetOutcome::convergence_warning(self.unconverged));
        for (method, &ties) in self.profile.methods().iter().zip(&self.ties) {
            notes.extend(method.tie_warning(ties));
        }
        (totals, notes)
    }

    fn total(&self, set: &GeneSet) -> GeneSetTotals {
        let mut frequencies: Vec<(usize, f64)> = set.selected.frequencies().collect();
        frequencies.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut choices = Vec::new();
        let method = &self.profile.methods()[set.method];
        if set.genes.is_chosen() || method.chooses_genes() {
            let mut counts = Average::default();
            set.counts.iter().for_each(|&count| counts.add(Ok(count as f64)));
            choices.push((Metric::GENE_COUNT, counts));
        }
        if method.settings().tune_c {
            choices.push((Metric::LOG10_C, set.log_costs.clone()));
        }
        let stability = if method.selects(set.genes) {
            set.selected.nogueira()
        } else {
            Err(Undefined::because("no genes are selected"))
        };
        let (method, genes, counts) = (set.method, set.genes, set.counts.clone());
        GeneSetTotals { method, genes, counts, stability, frequencies, choices }
    }

    fn shortfall_note(&self, set: &GeneSetTotals) -> Option<Note> {
        let fewest = *set.counts.iter().min()?;
        self.profile.methods()[set.method].shortfall_note(set.genes, fewest)
    }
}
