//! Scores of the training samples, each by an ensemble that neither fitted nor tuned on it.
//! Thresholds and probabilities are learned from them.

use super::calibration;
use super::grid_search::GridSearch;
use super::inner_folds::InnerFolds;
use super::request::{Choice, Request};
use super::searches::Searches;
use crate::Error;
use crate::folds::Job;
use crate::scores::{EnsembleScores, MemberScores};

/// Votes can be counted only after the search is settled. Up to this many bags,
/// the members' scores are kept until then. More are fitted again, so that memory stays the same.
pub(crate) const MOST_KEPT_BAGS: usize = 1024;

pub(super) struct HeldOut<'a> {
    folds: &'a InnerFolds<'a>,
    /// The jobs of the search that share work with the ensembles. Every pass runs them, so that each
    /// grows the same Gram matrices.
    search_jobs: Vec<Job<'a>>,
    /// For each fold and each request that needs scores, the ensemble that gives them.
    ensembles: Vec<Vec<Job<'a>>>,
    /// The ensembles' scores, unless they have too many bags.
    kept: Option<Vec<ScoredBatch>>,
}

#[derive(Clone)]
struct ScoredBatch {
    fold: usize,
    request: usize,
    scores: MemberScores,
}

/// What an inner fold gives.
enum Scored {
    /// The scores of one of the search's jobs.
    Candidate(usize, MemberScores),
    Ensemble(ScoredBatch),
}

impl<'a> HeldOut<'a> {
    /// Picks, for each fold, the candidates that win among the other folds alone. A fold's scores
    /// flatter a choice that its own labels helped to make, and would give overconfident
    /// probabilities.
    pub(super) fn plan(folds: &'a InnerFolds<'a>, requests: &[Request<'a>]) -> Result<Self, Error> {
        let mut without_each_fold = Searches::without_each_fold(folds, requests);
        without_each_fold.settle()?;
        let mut ensembles = Vec::new();
        for others in &without_each_fold.searches {
            ensembles.push(requests.iter().map(|it| it.job(others.winner(it), true)).collect());
        }
        let fits = requests.iter().all(|request| request.method.bags <= MOST_KEPT_BAGS);
        Ok(Self { folds, search_jobs: Vec::new(), ensembles, kept: fits.then(Vec::new) })
    }

    /// Settles the search over all folds, and fits the ensembles along with it.
    ///
    /// An ensemble's scores are put on the scale of the winner's. So the search needs the exact
    /// scores of both candidates, and of the others only the calls.
    pub(super) fn run_with_search(
        &mut self,
        search: &mut Searches<'a>,
        requests: &[Request<'a>],
    ) -> Result<(), Error> {
        let places = search.fitted_with(&self.ensembles.concat());
        self.search_jobs = places.iter().map(|&place| search.jobs[place]).collect();
        let (keeps, mut kept) = (self.kept.is_some(), Vec::new());
        for fold in 0..self.folds.len() {
            self.run_fold(fold, keeps, |scored| match scored {
                Scored::Candidate(job, scores) => search.add(fold, places[job], &scores),
                Scored::Ensemble(batch) => kept.push(batch),
            })?;
        }
        self.kept = keeps.then_some(kept);
        search.settle()?;

        let winner = |request: &Request<'a>| request.job(search.searches[0].winner(request), false);
        let winners: Vec<Job<'_>> = requests.iter().map(winner).collect();
        let mut inexact = search.fitted_with(&winners);
        inexact.retain(|place| !places.contains(place));
        search.fit_exactly(&inexact)
    }

    /// Gives each choice the thresholds and the sigmoids that it asks for.
    pub(super) fn complete(
        &self,
        search: &GridSearch<'_>,
        choices: &mut [&mut Choice<'_>],
    ) -> Result<(), Error> {
        let held_out = self.scores(search, choices)?;
        for (request, (choice, scores)) in choices.iter_mut().zip(held_out).enumerate() {
            choice.held_out_candidates =
                self.ensembles.iter().map(|jobs| jobs[request].candidate).collect();
            calibration::complete(choice, &scores, self.folds)?;
        }
        Ok(())
    }

    /// For each choice, each fold's scores, on the scale of the chosen candidate.
    fn scores(
        &self,
        search: &GridSearch<'_>,
        choices: &[&mut Choice<'_>],
    ) -> Result<Vec<Vec<EnsembleScores>>, Error> {
        let mut sums = vec![vec![EnsembleScores::default(); self.folds.len()]; choices.len()];
        self.each_batch(|ScoredBatch { fold, request, mut scores }| {
            let (choice, fitted) = (&choices[request], self.ensembles[fold][request].candidate);
            search.rescale(&mut scores, &choice.request, fitted, choice.candidate);
            sums[request][fold].add(&scores, &[]);
        })?;
        Ok(sums)
    }

    fn each_batch(&self, mut visit: impl FnMut(ScoredBatch)) -> Result<(), Error> {
        if let Some(kept) = &self.kept {
            kept.iter().cloned().for_each(visit);
            return Ok(());
        }
        for fold in 0..self.folds.len() {
            self.run_fold(fold, true, |scored| {
                if let Scored::Ensemble(batch) = scored {
                    visit(batch);
                }
            })?;
        }
        Ok(())
    }

    /// Fits the search's jobs and the fold's ensembles, the latter with their bags or without.
    fn run_fold(
        &self,
        fold: usize,
        bagged: bool,
        mut visit: impl FnMut(Scored),
    ) -> Result<(), Error> {
        let mut jobs = self.search_jobs.clone();
        jobs.extend(self.ensembles[fold].iter().map(|&job| Job { bagged, ..job }));
        let first_ensemble = self.search_jobs.len();
        self.folds.score(&self.folds.splits[fold], fold, &jobs, |job, scores| {
            if job < first_ensemble {
                visit(Scored::Candidate(job, scores));
            } else {
                visit(Scored::Ensemble(ScoredBatch {
                    fold,
                    request: job - first_ensemble,
                    scores,
                }));
            }
        })
    }
}
