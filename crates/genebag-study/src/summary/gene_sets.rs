//! Which genes the splits selected, and what tuning chose.

use genebag_core::{Measure, Note, Undefined};
use genebag_pipeline::{GeneSetOutcome, Genes, MethodOutcome, control_probe_warning};
use genebag_stability::GeneTally;

use super::scorecard::Tally;
use crate::plan::Profile;

/// A control probe that a tenth of the splits select is no accident of one training set.
const NOTABLE_FREQUENCY: f64 = 0.1;

pub(crate) struct GeneSetTotals {
    pub(crate) method: usize,
    pub(crate) genes: Genes,
    /// The number of genes used in each split.
    pub(crate) counts: Vec<usize>,
    pub(crate) stability: Measure,
    /// Each selected gene with its frequency, the most frequent first.
    pub(crate) frequencies: Vec<(usize, f64)>,
    /// The values that tuning chose, by the name of their metric.
    pub(crate) choices: Vec<(&'static str, Tally)>,
}

/// Follows every gene set of a profile, in the order of the methods.
pub(super) struct GeneSets<'a> {
    profile: &'a Profile,
    sets: Vec<(GeneTally, Vec<usize>, Tally)>,
    unconverged: usize,
    inner_folds: Option<usize>,
}

impl<'a> GeneSets<'a> {
    pub(super) fn new(profile: &'a Profile) -> Self {
        let sets = profile.methods().iter().flat_map(|method| method.genes());
        let sets = sets
            .map(|_| (GeneTally::new(profile.gene_ids.len()), Vec::new(), Tally::default()))
            .collect();
        Self { profile, sets, unconverged: 0, inner_folds: None }
    }

    /// `None` if a list of genes does not fit the profile.
    pub(super) fn add(&mut self, outcomes: &[MethodOutcome]) -> Option<()> {
        let mut sets = self.sets.iter_mut();
        for (outcome, method) in outcomes.iter().zip(self.profile.methods()) {
            for ((set, &genes), (tally, counts, costs)) in
                outcome.gene_sets.iter().zip(method.genes()).zip(&mut sets)
            {
                if genes != Genes::All {
                    tally.add(outcome.order.get(..set.gene_count)?).ok()?;
                }
                counts.push(set.gene_count);
                costs.add(Ok(set.cost.log10()));
                self.unconverged += set.unconverged;
                self.inner_folds = self.inner_folds.into_iter().chain(set.inner_folds).min();
            }
        }
        Some(())
    }

    pub(super) fn finish(self) -> (Vec<GeneSetTotals>, Vec<Note>) {
        let methods = self.profile.methods();
        let names = methods
            .iter()
            .enumerate()
            .flat_map(|(index, method)| method.genes().iter().map(move |&genes| (index, genes)));
        let total = |((method, genes), (tally, counts, costs)): (
            (usize, Genes),
            (GeneTally, Vec<usize>, Tally),
        )| {
            let mut frequencies: Vec<(usize, f64)> = tally.frequencies().collect();
            frequencies.sort_by(|a, b| b.1.total_cmp(&a.1));
            let mut choices = Vec::new();
            if genes == Genes::Tuned {
                let values = counts.iter().map(|&count| count as f64).collect();
                choices.push(("gene_count", Tally { values, undefined: None }));
            }
            if methods[method].settings().tune_c {
                choices.push(("log10_c", costs));
            }
            let stability = if genes == Genes::All {
                Err(Undefined::because("no genes are selected"))
            } else {
                tally.nogueira()
            };
            GeneSetTotals { method, genes, counts, stability, frequencies, choices }
        };
        let totals: Vec<GeneSetTotals> = names.zip(self.sets).map(total).collect();

        let gene_ids = &self.profile.gene_ids;
        let selective =
            totals.iter().filter(|set| set.counts.iter().all(|&count| count < gene_ids.len()));
        let frequent = selective
            .flat_map(|set| &set.frequencies)
            .filter(|(_, frequency)| *frequency >= NOTABLE_FREQUENCY);
        let mut notes =
            Vec::from_iter(control_probe_warning(frequent.map(|&(gene, _)| &gene_ids[gene])));
        let shortfalls =
            totals.iter().filter_map(|set| match (set.genes, set.counts.iter().min()) {
                (Genes::Count(asked), Some(&left)) => GeneSetOutcome::shortfall_note(asked, left),
                _ => None,
            });
        notes.extend(shortfalls.take(1));
        notes.extend(self.inner_folds.and_then(GeneSetOutcome::inner_folds_note));
        notes.extend(GeneSetOutcome::convergence_warning(self.unconverged));
        (totals, notes)
    }
}
