//! The records of a journal, format version 1. postcard is not self-describing, so any change to
//! these types needs a new version.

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

/// Each method's order of genes and its gene sets, on one split.
#[derive(Serialize, Deserialize)]
pub(crate) struct SplitRecord(Vec<(Vec<usize>, Vec<GeneSet>)>);

#[derive(Serialize, Deserialize)]
struct GeneSet {
    gene_count: usize,
    cost: f64,
    unconverged: usize,
    inner_folds: Option<usize>,
    rules: Vec<Calls>,
}

#[derive(Serialize, Deserialize)]
struct Calls {
    calls: Vec<usize>,
    scores: Vec<f64>,
    probabilities: Option<Vec<f64>>,
}

impl SplitRecord {
    pub(crate) fn new(outcomes: Vec<MethodOutcome>) -> Self {
        let mut methods = Vec::new();
        for outcome in outcomes {
            methods.push((outcome.order, outcome.gene_sets.iter().map(GeneSet::new).collect()));
        }
        Self(methods)
    }

    /// `None` unless every size and index fits the profile.
    pub(crate) fn load(self, profile: &Profile, tested: usize) -> Option<Vec<MethodOutcome>> {
        let problems = if profile.class_names.len() == 2 { 1 } else { profile.class_names.len() };
        let mut outcomes = Vec::new();
        for ((order, sets), method) in self.0.into_iter().zip(profile.methods()) {
            let mut outcome = MethodOutcome::default();
            outcome.order = order;
            for set in sets {
                outcome.gene_sets.push(set.load(tested, problems)?);
            }
            if !suits(&outcome, method, profile.input.gene_ids.len()) {
                return None;
            }
            outcomes.push(outcome);
        }
        (outcomes.len() == profile.methods().len()).then_some(outcomes)
    }
}

fn suits(outcome: &MethodOutcome, method: &Method, gene_count: usize) -> bool {
    outcome.gene_sets.len() == method.genes().len()
        && outcome.gene_sets.iter().all(|set| set.rules.len() == method.rules().len())
        && outcome.order.iter().all(|&gene| gene < gene_count)
}

impl GeneSet {
    fn new(outcome: &GeneSetOutcome) -> Self {
        let &GeneSetOutcome { gene_count, cost, unconverged, inner_folds, .. } = outcome;
        let rules = outcome.rules.iter().map(|rule| Calls {
            calls: rule.calls().to_vec(),
            scores: rule.scores().as_slice().to_vec(),
            probabilities: rule.probabilities().map(<[f64]>::to_vec),
        });
        Self { gene_count, cost, unconverged, inner_folds, rules: rules.collect() }
    }

    fn load(self, tested: usize, problems: usize) -> Option<GeneSetOutcome> {
        let mut outcome = GeneSetOutcome::default();
        (outcome.gene_count, outcome.cost) = (self.gene_count, self.cost);
        (outcome.unconverged, outcome.inner_folds) = (self.unconverged, self.inner_folds);
        for Calls { calls, scores, probabilities } in self.rules {
            let scores = Matrix::new(tested, problems, scores).ok()?;
            outcome.rules.push(Predictions::new(calls, scores, probabilities).ok()?);
        }
        Some(outcome)
    }
}
