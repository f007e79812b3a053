//! One gene set of one method on the test samples, as its batches come in.

use crate::folds::{Fold, ScoredBatch};
use crate::new_batch::NewBatch;
use crate::scores::EnsembleScores;
use crate::tuning::{Choice, InnerScores, Request};
use crate::{Error, GeneSetOutcome, MethodOutcome, Predictions};

pub(crate) struct TestResult<'a> {
    choice: Choice<'a>,
    scores: EnsembleScores,
    new_batches: Vec<NewBatch>,
    outcome: GeneSetOutcome,
    /// What it needs in its method's order of genes, as columns of the cohort.
    genes: Vec<usize>,
    /// For each rule, the scores before any threshold, if covariates are to join them.
    leads: Vec<Vec<f64>>,
}

/// What a regression on covariates takes from one gene set. Empty unless it was asked for.
pub(crate) struct ExpressionScores {
    pub(crate) inner: InnerScores,
    /// For each rule.
    pub(crate) test: Vec<Vec<f64>>,
    /// The test samples of new batches, whose scores are 0 halfway between the classes.
    pub(crate) adapted: Vec<usize>,
}

impl<'a> TestResult<'a> {
    pub(crate) fn new(choice: Choice<'a>, fold: &Fold<'_>) -> Result<Self, Error> {
        let outcome = GeneSetOutcome {
            cost: choice.cost().unwrap_or(choice.request.method.settings().c),
            inner_folds: choice.folds,
            ..GeneSetOutcome::default()
        };
        let new_batches = NewBatch::all_in(fold, choice.request.method)?;
        Ok(Self {
            choice,
            scores: EnsembleScores::default(),
            new_batches,
            outcome,
            genes: Vec::new(),
            leads: Vec::new(),
        })
    }

    pub(crate) fn add(&mut self, batch: &ScoredBatch<'_>) {
        self.choice.place_threshold(batch.scales);
        self.scores.add(&batch.scores, &self.choice.thresholds);
        self.new_batches.iter_mut().for_each(|new| new.add(&batch.scores));
        self.outcome.unconverged += batch.unconverged;
        if batch.is_last {
            self.outcome.gene_count = batch.map.genes.len();
            self.genes = batch.map.columns(&self.selected(batch));
            self.predict();
        }
    }

    pub(crate) fn report(mut self, method: &mut MethodOutcome) -> Result<ExpressionScores, Error> {
        let mut adapted = Vec::new();
        for new in self.new_batches {
            adapted.extend(&new.samples);
            let rules = self.choice.request.method.rules();
            new.call_again(rules, &self.choice.sigmoids, &mut self.outcome.rules)?;
        }
        for (leads, predictions) in self.leads.iter_mut().zip(&self.outcome.rules) {
            adapted.iter().for_each(|&sample| leads[sample] = predictions.score(sample));
        }
        if self.choice.request.method.kind.chooses_genes {
            method.order.extend(self.genes);
        } else if self.genes.len() > method.order.len() {
            // A filter's sets are nested, so the longest order speaks for all.
            method.order = self.genes;
        }
        method.gene_sets.push(self.outcome);
        Ok(ExpressionScores { inner: self.choice.inner, test: self.leads, adapted })
    }

    fn selected(&self, batch: &ScoredBatch<'_>) -> Vec<usize> {
        let (Request { method, genes, .. }, map) = (self.choice.request, batch.map);
        if method.kind.chooses_genes {
            return if method.selects(genes) { map.genes.to_vec() } else { Vec::new() };
        }
        let mut order = map.ranking.to_vec();
        // Where tuning chose all genes, those that were not ranked follow in the file's order.
        if method.selects(genes) && map.genes.len() > order.len() {
            let mut ranked = order.clone();
            ranked.sort_unstable();
            order.extend(map.genes.iter().filter(|gene| ranked.binary_search(gene).is_err()));
        }
        order
    }

    fn predict(&mut self) {
        let rules = self.choice.request.method.rules();
        self.outcome.rules = std::mem::take(&mut self.scores).predictions(rules);
        if self.choice.request.keeps_scores {
            self.leads = self.outcome.rules.iter().map(Predictions::leads).collect();
        }
        for (predictions, &sigmoid) in self.outcome.rules.iter_mut().zip(&self.choice.sigmoids) {
            predictions.calibrate(sigmoid);
        }
    }
}
