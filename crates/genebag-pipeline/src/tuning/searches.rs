//! Fitting candidates on the inner folds, until every search has its winner.
//!
//! The fits on all genes cost as much as those of all counts together, and share nothing with them.
//! So the two go their own ways, and either is left out of further folds once it cannot win.

use genebag_cv::Split;

use super::grid_search::GridSearch;
use super::inner_folds::InnerFolds;
use super::request::Request;
use crate::Error;
use crate::folds::Job;
use crate::scores::MemberScores;

/// Searches among the same candidates, and the splits that they are judged on.
pub(super) struct Searches<'a> {
    folds: &'a InnerFolds<'a>,
    requests: Vec<Request<'a>>,
    pub(super) jobs: Vec<Job<'a>>,
    pub(super) searches: Vec<GridSearch<'a>>,
    splits: Vec<InnerSplit>,
}

struct InnerSplit {
    split: Split,
    /// Names its draws.
    number: usize,
    /// The searches that it serves, each with the classes of the test samples that count for it.
    served: Vec<(usize, Vec<Option<usize>>)>,
    /// For each job.
    fitted: Vec<bool>,
}

impl<'a> Searches<'a> {
    /// One search, on a split for each fold.
    pub(super) fn over_all_folds(folds: &'a InnerFolds<'a>, requests: &[Request<'a>]) -> Self {
        let mut splits = Vec::new();
        for (number, split) in folds.splits.iter().enumerate() {
            let served = vec![(0, folds.truth(split, number))];
            splits.push(InnerSplit { split: split.clone(), number, served, fitted: Vec::new() });
        }
        Self::new(folds, requests, 1, splits)
    }

    /// For each fold, the search among the other folds alone. A fit without two folds serves the
    /// searches of both.
    pub(super) fn without_each_fold(folds: &'a InnerFolds<'a>, requests: &[Request<'a>]) -> Self {
        let pairs = (0..folds.len()).flat_map(|second| (0..second).map(move |it| (it, second)));
        let mut splits = Vec::new();
        for (number, (first, second)) in (folds.len()..).zip(pairs) {
            let Some(split) = folds.without_both(first, second) else { continue };
            let served =
                vec![(second, folds.truth(&split, first)), (first, folds.truth(&split, second))];
            splits.push(InnerSplit { split, number, served, fitted: Vec::new() });
        }
        // A search then takes first those splits that also serve searches which are still open.
        splits.reverse();
        Self::new(folds, requests, folds.len(), splits)
    }

    fn new(
        folds: &'a InnerFolds<'a>,
        requests: &[Request<'a>],
        count: usize,
        mut splits: Vec<InnerSplit>,
    ) -> Self {
        let mut class_sizes = vec![vec![0; folds.labels().class_count()]; count];
        for (search, truth) in splits.iter().flat_map(|split| &split.served) {
            truth.iter().flatten().for_each(|&class| class_sizes[*search][class] += 1);
        }
        let searches: Vec<GridSearch<'_>> =
            class_sizes.into_iter().map(|sizes| GridSearch::new(requests, sizes)).collect();
        let jobs = searches.first().map(GridSearch::jobs).unwrap_or_default();
        splits.iter_mut().for_each(|split| split.fitted = vec![false; jobs.len()]);
        let requests = requests.iter().copied().filter(Request::needs_search).collect();
        Self { folds, requests, jobs, searches, splits }
    }

    /// Fits what the winners still depend on. Only the calls of these fits are exact.
    pub(super) fn settle(&mut self) -> Result<(), Error> {
        for search in 0..self.searches.len() {
            while let Some((split, job)) = self.next_fit(search) {
                let places = self.fitted_with(&[self.jobs[job]]);
                let jobs: Vec<Job<'_>> = places.iter().map(|&place| self.jobs[place]).collect();
                let own = &self.splits[split];
                let scores = self.folds.score_for_calls(&own.split, own.number, &jobs)?;
                for (job, scores) in places.into_iter().zip(scores) {
                    self.add(split, job, &scores);
                }
            }
        }
        Ok(())
    }

    /// The places of the jobs that share their work on a split with any of these.
    pub(super) fn fitted_with(&self, jobs: &[Job<'_>]) -> Vec<usize> {
        let parts = jobs.iter().flat_map(Job::parts);
        let kinds: Vec<bool> = parts.map(|part| self.folds.stands_apart(&part)).collect();
        let shares = |&place: &usize| kinds.contains(&self.folds.stands_apart(&self.jobs[place]));
        (0..self.jobs.len()).filter(shares).collect()
    }

    /// Takes in a job's scores of a split's test samples.
    pub(super) fn add(&mut self, split: usize, job: usize, scores: &MemberScores) {
        let InnerSplit { served, fitted, .. } = &mut self.splits[split];
        fitted[job] = true;
        for (search, truth) in served {
            self.searches[*search].add(job, scores, truth);
        }
    }

    /// Starts anew with the jobs at these places, and fits them on every split.
    pub(super) fn fit_exactly(&mut self, places: &[usize]) -> Result<(), Error> {
        if places.is_empty() {
            return Ok(());
        }
        for search in &mut self.searches {
            places.iter().for_each(|&place| search.forget(place));
        }
        let jobs: Vec<Job<'_>> = places.iter().map(|&place| self.jobs[place]).collect();
        for at in 0..self.splits.len() {
            let (split, number) = (self.splits[at].split.clone(), self.splits[at].number);
            self.folds
                .score(&split, number, &jobs, |job, scores| self.add(at, places[job], &scores))?;
        }
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn fits_left_out(&self) -> usize {
        self.splits.iter().flat_map(|split| &split.fitted).filter(|&&fitted| !fitted).count()
    }

    /// A split, and a job to fit on it.
    fn next_fit(&self, search: usize) -> Option<(usize, usize)> {
        let job = self.requests.iter().find_map(|it| self.searches[search].open_job(it))?;
        let is_due = |split: &InnerSplit| {
            !split.fitted[job] && split.served.iter().any(|(served, _)| *served == search)
        };
        Some((self.splits.iter().position(is_due)?, job))
    }
}
