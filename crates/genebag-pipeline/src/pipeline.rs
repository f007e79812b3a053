//! One split, from its samples to each method's predictions.

use genebag_cohort::Cohort;
use genebag_core::{Labels, Seed, Stop};
use genebag_cv::Split;
use genebag_prep::Prep;

use crate::columns::RoleColumns;
use crate::fold::{BagBatch, Fold, Job, SampleSet, TrainingSet};
use crate::input::Input;
use crate::learner::PrepStage;
use crate::scores::{EnsembleScores, MemberScores};
use crate::tuning::{Choice, Request, tune};
use crate::{Error, GeneSetOutcome, Genes, Method, MethodOutcome};

/// Prep steps and the methods that follow them.
#[derive(Clone, Debug)]
pub struct Pipeline {
    pub(crate) prep: Prep,
    methods: Vec<Method>,
    probabilities: bool,
}

impl Pipeline {
    /// Joins the parts. The methods must have been made for the genes that it will be given.
    pub fn new(prep: Prep, methods: Vec<Method>) -> Self {
        Self { prep, methods, probabilities: false }
    }

    /// Also calibrates probabilities for `tuned` results, which costs ten more inner fits.
    #[must_use]
    pub fn with_probabilities(mut self) -> Self {
        self.probabilities = true;
        self
    }

    /// The methods.
    pub fn methods(&self) -> &[Method] {
        &self.methods
    }

    /// Takes a checked cohort in and applies, once for all splits, the steps that learn nothing.
    ///
    /// # Errors
    /// If a value does not suit a step.
    #[doc(hidden)]
    pub fn input(&self, cohort: Cohort) -> Result<Input, Error> {
        let columns = RoleColumns::of(&cohort)?;
        let keep_raw = self.methods.iter().any(|method| method.kind.reads == PrepStage::Raw);
        Input::new(cohort.dataset, columns, &self.prep, keep_raw)
    }

    /// Fits every method on the training side of a split of what [`Self::input`] gave, and predicts
    /// the test side. `number` counts the splits of a run from 0, and with `seed` names the draws.
    ///
    /// # Errors
    /// If the values do not suit a step, a class has no training sample, or `stop` is requested.
    #[doc(hidden)]
    pub fn evaluate_split(
        &self,
        input: &Input,
        labels: &Labels,
        (number, split): (usize, &Split),
        seed: Seed,
        stop: &Stop,
    ) -> Result<Vec<MethodOutcome>, Error> {
        let everyone = TrainingSet::new(SampleSet::of(input), labels, seed, stop)?;
        self.fit_and_predict(&everyone, &input.prep, split, number).map_err(|error| {
            error.unless_stopped(stop).with_ids(&input.sample_ids, &input.gene_ids)
        })
    }

    pub(crate) fn fit_and_predict(
        &self,
        everyone: &TrainingSet<'_>,
        prep: &Prep,
        split: &Split,
        number: usize,
    ) -> Result<Vec<MethodOutcome>, Error> {
        let (train, test) = everyone.divide(split, everyone.seed.child("split", number))?;
        let fold = Fold::prepare(&train, &test, prep)?;
        let choices = tune(&train, prep, &self.requests())?;

        let jobs = distinct_jobs(&choices);
        let mut results: Vec<TestResult<'_>> = choices.into_iter().map(TestResult::new).collect();
        fold.fit(&jobs, |batch| {
            let scores = batch.score_test()?;
            for result in results.iter_mut().filter(|it| it.choice.job() == jobs[batch.job]) {
                result.add(batch, &scores);
            }
            Ok(())
        })?;

        let mut results = results.into_iter();
        let mut outcomes = Vec::new();
        for method in &self.methods {
            let mut outcome = MethodOutcome::default();
            for result in results.by_ref().take(method.genes().len()) {
                result.report(&mut outcome);
            }
            outcomes.push(outcome);
        }
        Ok(outcomes)
    }

    fn requests(&self) -> Vec<Request<'_>> {
        let mut requests = Vec::new();
        for method in &self.methods {
            for &genes in method.genes() {
                let probabilities = self.probabilities && genes == Genes::Tuned;
                requests.push(Request { method, genes, probabilities });
            }
        }
        requests
    }
}

/// A tuned choice is usually on the curve as well, and is then fitted once.
fn distinct_jobs<'a>(choices: &[Choice<'a>]) -> Vec<Job<'a>> {
    let mut jobs = Vec::new();
    for job in choices.iter().map(Choice::job) {
        if !jobs.contains(&job) {
            jobs.push(job);
        }
    }
    jobs
}

/// One gene set of one method on the test samples, as its batches come in.
struct TestResult<'a> {
    choice: Choice<'a>,
    scores: EnsembleScores,
    outcome: GeneSetOutcome,
    /// What it adds to its method's order of genes, as columns of the cohort.
    genes: Vec<usize>,
}

impl<'a> TestResult<'a> {
    fn new(choice: Choice<'a>) -> Self {
        let outcome = GeneSetOutcome {
            cost: choice.cost().unwrap_or(choice.request.method.settings().c),
            inner_folds: choice.folds,
            ..GeneSetOutcome::default()
        };
        Self { choice, scores: EnsembleScores::default(), outcome, genes: Vec::new() }
    }

    fn add(&mut self, batch: &BagBatch<'_>, scores: &MemberScores) {
        self.scores.add(scores, &self.choice.thresholds);
        self.outcome.unconverged += batch.unconverged();
        if batch.is_last {
            self.outcome.gene_count = batch.map.genes.len();
            self.genes = batch.map.columns(&self.selected(batch));
            self.predict();
        }
    }

    fn selected(&self, batch: &BagBatch<'_>) -> Vec<usize> {
        let (Request { method, genes, .. }, map) = (self.choice.request, batch.map);
        if method.kind.chooses_genes {
            return if genes == Genes::All { Vec::new() } else { map.genes.to_vec() };
        }
        // The sets are nested, so the last one speaks for all.
        if method.genes().last() != Some(&genes) {
            return Vec::new();
        }
        let mut order = map.ranking.to_vec();
        // Where tuning chose all genes, those that were not ranked follow in the file's order.
        if genes == Genes::Tuned && map.genes.len() > order.len() {
            let mut ranked = order.clone();
            ranked.sort_unstable();
            order.extend(map.genes.iter().filter(|gene| ranked.binary_search(gene).is_err()));
        }
        order
    }

    fn predict(&mut self) {
        let rules = self.choice.request.method.rules();
        self.outcome.rules = std::mem::take(&mut self.scores).predictions(rules);
        for (predictions, &sigmoid) in self.outcome.rules.iter_mut().zip(&self.choice.sigmoids) {
            predictions.calibrate(sigmoid);
        }
    }

    fn report(self, method: &mut MethodOutcome) {
        method.order.extend(self.genes);
        method.gene_sets.push(self.outcome);
    }
}
