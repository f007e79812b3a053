//! The records of a journal. The names of their fields are those of format 2.

use genebag_core::Matrix;
use genebag_metrics::Metric;
use genebag_pipeline::{GeneSetOutcome, Method, MethodOutcome, Predictions};
use serde::{Deserialize, Serialize};

use crate::plan::Profile;

/// The metrics that get a permutation p-value.
pub(crate) const PERMUTED_METRICS: [Metric; 4] =
    [Metric::SUCCESS, Metric::BALANCED_ACCURACY, Metric::MCC, Metric::AUC];

/// For each result of a profile, the [`PERMUTED_METRICS`] under one permutation.
pub(crate) type PermutationRecord = Vec<[Option<f64>; 4]>;

/// What the methods gave on one split.
#[derive(Serialize, Deserialize)]
pub(crate) struct SplitRecord {
    pub(super) methods: Vec<MethodRecord>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct MethodRecord {
    pub(super) order: Vec<usize>,
    pub(super) gene_sets: Vec<GeneSet>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct GeneSet {
    pub(super) gene_count: usize,
    pub(super) cost: f64,
    pub(super) unconverged: usize,
    pub(super) inner_folds: Option<usize>,
    pub(super) rules: Vec<Calls>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Calls {
    pub(super) calls: Vec<usize>,
    pub(super) scores: Vec<f64>,
    pub(super) probabilities: Option<Vec<f64>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) class_probabilities: Option<Vec<f64>>,
}

impl SplitRecord {
    pub(crate) fn new(outcomes: Vec<MethodOutcome>, profile: &Profile) -> Self {
        let mut methods = Vec::new();
        for outcome in outcomes {
            let gene_sets =
                outcome.gene_sets.iter().map(|set| GeneSet::new(set, profile)).collect();
            methods.push(MethodRecord { order: outcome.order, gene_sets });
        }
        Self { methods }
    }

    /// `None` unless every size and index fits the profile and the methods.
    pub(crate) fn load(
        self,
        profile: &Profile,
        methods: &[Method],
        tested: usize,
    ) -> Option<Vec<MethodOutcome>> {
        let problems = if profile.class_names.len() == 2 { 1 } else { profile.class_names.len() };
        let mut outcomes = Vec::new();
        for (stored, method) in self.methods.into_iter().zip(methods) {
            let mut outcome = MethodOutcome::default();
            outcome.order = stored.order;
            for set in stored.gene_sets {
                outcome.gene_sets.push(set.load(tested, problems)?);
            }
            if !suits(&outcome, method, profile.input.gene_ids.len()) {
                return None;
            }
            outcomes.push(outcome);
        }
        (outcomes.len() == methods.len()).then_some(outcomes)
    }
}

fn suits(outcome: &MethodOutcome, method: &Method, gene_count: usize) -> bool {
    outcome.gene_sets.len() == method.genes().len()
        && outcome.gene_sets.iter().all(|set| set.rules.len() == method.rules().len())
        && outcome.order.iter().all(|&gene| gene < gene_count)
}

impl GeneSet {
    fn new(outcome: &GeneSetOutcome, profile: &Profile) -> Self {
        let &GeneSetOutcome { gene_count, cost, unconverged, inner_folds, .. } = outcome;
        let rules = outcome.rules.iter().map(|rule| Calls {
            calls: rule.calls().to_vec(),
            scores: rule.scores().as_slice().to_vec(),
            probabilities: rule.probabilities().map(<[f64]>::to_vec),
            class_probabilities: rule
                .class_probabilities()
                .filter(|_| profile.keeps_class_probabilities)
                .map(|all| all.as_slice().to_vec()),
        });
        Self { gene_count, cost, unconverged, inner_folds, rules: rules.collect() }
    }

    fn load(self, tested: usize, problems: usize) -> Option<GeneSetOutcome> {
        let mut outcome = GeneSetOutcome::default();
        (outcome.gene_count, outcome.cost) = (self.gene_count, self.cost);
        (outcome.unconverged, outcome.inner_folds) = (self.unconverged, self.inner_folds);
        for Calls { calls, scores, probabilities, class_probabilities } in self.rules {
            let scores = Matrix::new(tested, problems, scores).ok()?;
            let mut predictions = Predictions::new(calls, scores, probabilities).ok()?;
            if let Some(values) = class_probabilities {
                predictions = predictions.with_class_probabilities(values).ok()?;
            }
            outcome.rules.push(predictions);
        }
        Some(outcome)
    }
}
