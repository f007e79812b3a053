//! The folds within a training set.

use std::cell::RefCell;
use std::collections::HashMap;

use genebag_core::Labels;
use genebag_cv::{Scheme, Split, possible_folds};
use genebag_prep::Prep;

use super::request::Request;
use crate::folds::{Fold, Job, KnownPrep, ScoredBatch, TrainingSet, starts_afresh};
use crate::scores::MemberScores;
use crate::{Error, Genes, Method};

pub(crate) const INNER_FOLDS: usize = 5;

pub(super) struct InnerFolds<'a> {
    train: &'a TrainingSet<'a>,
    prep: &'a Prep,
    pub(super) splits: Vec<Split>,
    /// Whether fits on all genes lose nothing by being made apart from those on counts.
    pub(super) separates: bool,
    /// If so a split is visited twice, and its prep is kept under its number.
    known_preps: RefCell<HashMap<usize, KnownPrep>>,
}

impl<'a> InnerFolds<'a> {
    /// The most folds, up to five, that leave every class in every training set; perhaps none.
    pub(super) fn draw(
        train: &'a TrainingSet<'a>,
        prep: &'a Prep,
        requests: &[Request<'_>],
    ) -> Self {
        let seed = train.seed.child("inner folds", 0);
        let draw = |folds| Scheme::KFold { folds, repeats: 1 }.splits(&train.labels, seed).ok();
        let most = INNER_FOLDS.min(possible_folds(&train.labels));
        let splits = (2..=most).rev().find_map(draw).unwrap_or_default();
        let separates = separates(prep, requests, train.gene_count());
        Self { train, prep, splits, separates, known_preps: RefCell::default() }
    }

    /// Whether a job is one of those on all genes, where these are fitted apart from the others.
    pub(super) fn stands_apart(&self, job: &Job<'_>) -> bool {
        self.separates && job.candidate.genes == Genes::All && !job.method.kind.chooses_genes
    }

    pub(super) fn len(&self) -> usize {
        self.splits.len()
    }

    pub(super) fn labels(&self) -> &Labels {
        &self.train.labels
    }

    /// Fits the jobs without a split's test samples, and shows `visit` each batch's scores of those,
    /// with the job's place. `number` names the split's draws.
    pub(super) fn score(
        &self,
        split: &Split,
        number: usize,
        jobs: &[Job<'_>],
        mut visit: impl FnMut(usize, MemberScores),
    ) -> Result<(), Error> {
        self.in_fold(split, number, |fold| fold.score(jobs, |batch| visit(batch.job, batch.scores)))
    }

    /// As [`Self::score`] on one of the folds, with all that is known of each batch.
    pub(super) fn score_batches(
        &self,
        fold: usize,
        jobs: &[Job<'_>],
        visit: impl FnMut(ScoredBatch<'_>),
    ) -> Result<(), Error> {
        self.in_fold(&self.splits[fold], fold, |fold| fold.score(jobs, visit))
    }

    /// As [`Self::score`] for single classifiers, where only the calls need to be exact.
    pub(super) fn score_for_calls(
        &self,
        split: &Split,
        number: usize,
        jobs: &[Job<'_>],
    ) -> Result<Vec<MemberScores>, Error> {
        self.in_fold(split, number, |fold| fold.score_for_calls(jobs))
    }

    fn in_fold<T>(
        &self,
        split: &Split,
        number: usize,
        work: impl FnOnce(&Fold<'_>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (train, test) = self.train.divide(split, self.train.seed.child("inner", number))?;
        let fold = match self.known_preps.borrow_mut().remove(&number) {
            Some(known) => Fold::prepare_again(&train, &test, known)?,
            None => Fold::prepare(&train, &test, self.prep)?,
        };
        if self.separates
            && let Some(known) = fold.known_prep()
        {
            self.known_preps.borrow_mut().insert(number, known);
        }
        work(&fold)
    }

    /// The split that tests two folds at once, unless that leaves a class out of training.
    pub(super) fn without_both(&self, first: usize, second: usize) -> Option<Split> {
        let is_tested = |sample: &usize| self.holds(first, *sample) || self.holds(second, *sample);
        let (test, train) = (0..self.labels().len()).partition(is_tested);
        Some(Split::new(0, train, test)).filter(|split| split.check(self.labels()).is_ok())
    }

    /// For each test sample of `split`, its class if it belongs to `fold`.
    pub(super) fn truth(&self, split: &Split, fold: usize) -> Vec<Option<usize>> {
        let class =
            |&sample: &usize| self.holds(fold, sample).then(|| self.labels().classes()[sample]);
        split.test().iter().map(class).collect()
    }

    fn holds(&self, fold: usize, sample: usize) -> bool {
        self.splits[fold].test().binary_search(&sample).is_ok()
    }
}

/// They must share no Gram matrix, and the prep, which is then used twice, must make no copy and
/// keep every gene.
fn separates(prep: &Prep, requests: &[Request<'_>], gene_count: usize) -> bool {
    let shares_nothing = |request: &Request<'_>| {
        let Method { gene_sets, selection, .. } = request.method;
        let mut counts = gene_sets.curve.iter().filter_map(|genes| genes.count());
        // A blend that ends with all genes needs both kinds of fit at once.
        let searches_blend = request.genes == Genes::Blend && request.needs_search();
        counts.all(|count| starts_afresh(count, gene_count))
            && !selection.is_listed()
            && !searches_blend
    };
    let is_quick = |step| !matches!(step, "vary" | "quantile" | "rank");
    let has_both =
        |request: &Request<'_>| request.genes.is_chosen() && request.method.has_counts_and_all();
    requests.iter().any(has_both)
        && prep.step_names().all(is_quick)
        && requests.iter().all(shares_nothing)
}
