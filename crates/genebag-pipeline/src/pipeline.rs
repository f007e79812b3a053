//! One split, from its samples to each method's predictions.

use genebag_cohort::Cohort;
use genebag_core::{Labels, Seed, Stop};
use genebag_cv::Split;
use genebag_prep::Prep;

use crate::clinical::{Covariates, add_clinical_outcomes};
use crate::columns::RoleColumns;
use crate::folds::{Fold, Job, SampleSet, TrainingSet};
use crate::input::Input;
use crate::test_result::TestResult;
use crate::tuning::{Choice, Request, tune};
use crate::{Error, Genes, Method, MethodOutcome};

/// Prep steps and the methods that follow them.
#[derive(Clone, Debug)]
pub struct Pipeline {
    pub(crate) prep: Prep,
    methods: Vec<Method>,
    covariates: Covariates,
    /// What [`Self::reported`] gives, if there are covariates.
    with_clinical: Vec<Method>,
    probabilities: bool,
    calibrates_headlines: bool,
}

impl Pipeline {
    /// Joins the parts. The methods must have been made for the genes that it will be given.
    pub fn new(prep: Prep, methods: Vec<Method>) -> Self {
        Self {
            prep,
            methods,
            covariates: Covariates::default(),
            with_clinical: Vec::new(),
            probabilities: false,
            calibrates_headlines: false,
        }
    }

    /// Adds the results `clinical` and `METHOD+clinical`, if the cohort has covariates.
    ///
    /// # Errors
    /// If there is no gene.
    #[doc(hidden)]
    pub fn with_covariates(
        mut self,
        covariates: Covariates,
        gene_ids: &[String],
    ) -> Result<Self, Error> {
        if !covariates.is_empty() {
            self.with_clinical = self.methods.clone();
            self.with_clinical.push(Method::clinical(gene_ids)?);
            self.with_clinical.extend(self.methods.iter().map(Method::with_clinical));
            (self.covariates, self.calibrates_headlines) = (covariates, true);
        }
        Ok(self)
    }

    /// A pipeline that gives only the first method's headline gene set, for the same input.
    #[doc(hidden)]
    #[must_use]
    pub fn headline_alone(&self) -> Self {
        let mut first = self.methods.first().cloned();
        if let Some(method) = &mut first {
            method.gene_sets.asked = vec![method.gene_sets.headline()];
        }
        Self::new(self.prep.clone(), Vec::from_iter(first))
    }

    /// Also calibrates probabilities for `tuned`, `blend` and `smallest`, which costs inner fits.
    #[must_use]
    pub fn with_probabilities(mut self) -> Self {
        self.probabilities = true;
        self
    }

    /// Makes [`Self::with_probabilities`] cover each method's headline gene set, be it a fixed count.
    #[doc(hidden)]
    #[must_use]
    pub fn calibrating_headlines(self, calibrates_headlines: bool) -> Self {
        Self { calibrates_headlines, ..self }
    }

    /// Whether [`Self::with_probabilities`] covers this gene set.
    #[doc(hidden)]
    pub fn calibrates(&self, method: &Method, genes: Genes) -> bool {
        !genes.is_fixed() || (self.calibrates_headlines && genes == method.headline().0)
    }

    /// The methods.
    pub fn methods(&self) -> &[Method] {
        &self.methods
    }

    /// Whose outcomes a split gives: the methods and, with covariates, `clinical` and then each
    /// `METHOD+clinical`.
    #[doc(hidden)]
    pub fn reported(&self) -> &[Method] {
        if self.covariates.is_empty() { &self.methods } else { &self.with_clinical }
    }

    /// The covariates, if any.
    #[doc(hidden)]
    pub fn covariates(&self) -> &Covariates {
        &self.covariates
    }

    /// Takes a checked cohort in and applies, once for all splits, the steps that learn nothing.
    ///
    /// # Errors
    /// If a value does not suit a step.
    #[doc(hidden)]
    pub fn input(&self, cohort: Cohort) -> Result<Input, Error> {
        let columns = RoleColumns::of(&cohort)?;
        Input::new(cohort.dataset, columns, &self.prep, &self.methods, &Stop::new())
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

        let jobs: Vec<Job<'_>> = choices.iter().map(Choice::job).collect();
        let mut results = Vec::new();
        for choice in choices {
            results.push(TestResult::new(choice, &fold)?);
        }
        fold.score(&jobs, |batch| results[batch.job].add(&batch))?;

        let mut results = results.into_iter();
        let (mut outcomes, mut scores) = (Vec::new(), Vec::new());
        for method in &self.methods {
            let mut outcome = MethodOutcome::default();
            for result in results.by_ref().take(method.genes().len()) {
                scores.push(result.report(&mut outcome)?);
            }
            outcomes.push(outcome);
        }
        if !self.covariates.is_empty() {
            let parts = (&self.methods[..], &self.covariates);
            add_clinical_outcomes(&mut outcomes, parts, (&train, &test), &scores)?;
        }
        Ok(outcomes)
    }

    fn requests(&self) -> Vec<Request<'_>> {
        let mut requests = Vec::new();
        for method in &self.methods {
            for &genes in method.genes() {
                let probabilities = self.probabilities && self.calibrates(method, genes);
                let keeps_scores = !self.covariates.is_empty();
                requests.push(Request { method, genes, probabilities, keeps_scores });
            }
        }
        requests
    }
}
