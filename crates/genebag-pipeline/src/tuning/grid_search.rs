//! The search for the best candidate: single classifiers, judged on pooled inner folds.

use genebag_bagging::Rule;
use genebag_core::Labels;
use genebag_metrics::{Confusion, Mean};

use super::request::Request;
use crate::fold::Job;
use crate::learner::Candidate;
use crate::scores::{EnsembleScores, MemberScores};
use crate::ties::ROUNDING;

#[derive(Clone)]
pub(super) struct GridSearch<'a> {
    entries: Vec<Entry<'a>>,
}

/// One candidate's results so far.
#[derive(Clone)]
struct Entry<'a> {
    job: Job<'a>,
    confusion: Confusion,
    /// For each two-class problem.
    scores: Vec<Mean>,
}

impl<'a> GridSearch<'a> {
    /// Among the candidates of those requests that have several.
    pub(super) fn new(requests: &[Request<'a>], labels: &Labels) -> Self {
        let mut entries: Vec<Entry<'_>> = Vec::new();
        for request in requests.iter().filter(|request| request.needs_search()) {
            for candidate in request.candidates() {
                let job = request.job(candidate, false);
                if entries.iter().all(|entry| entry.job != job) {
                    let confusion = Confusion::new(labels.class_count());
                    entries.push(Entry { job, confusion, scores: Vec::new() });
                }
            }
        }
        Self { entries }
    }

    pub(super) fn jobs(&self) -> Vec<Job<'a>> {
        self.entries.iter().map(|entry| entry.job).collect()
    }

    /// Counts the calls of one of [`Self::jobs`] on those samples that have a class in `truth`.
    pub(super) fn add(&mut self, job: usize, scores: &MemberScores, truth: &[Option<usize>]) {
        let entry = &mut self.entries[job];
        let single = EnsembleScores::from(scores).by_rule(Rule::Single);
        entry.scores.resize(single.scores().columns(), Mean::default());
        for (sample, &truth) in truth.iter().enumerate() {
            let Some(truth) = truth else { continue };
            entry.confusion.add(truth, single.calls()[sample]);
            for (pooled, &score) in entry.scores.iter_mut().zip(single.scores().row(sample)) {
                pooled.add(score);
            }
        }
    }

    /// The best balanced accuracy wins, and of equals the first.
    pub(super) fn winner(&self, request: &Request<'_>) -> Candidate {
        let (mut winner, mut best) = (request.untuned(), -1.0);
        for candidate in request.candidates() {
            if let Some(entry) = self.entry(request, candidate)
                && let Ok(accuracy) = entry.confusion.balanced_accuracy()
                && accuracy > best + 1e-12
            {
                (winner, best) = (candidate, accuracy);
            }
        }
        winner
    }

    /// Gives one candidate's scores the mean and spread of another's. No label is used.
    ///
    /// Scores on few genes spread several times as widely as those on many. Pooled as they are, the
    /// folds' scores would flatten the sigmoid of whichever count is chosen.
    pub(super) fn rescale(
        &self,
        scores: &mut MemberScores,
        request: &Request<'_>,
        from: Candidate,
        to: Candidate,
    ) {
        let entries = self.entry(request, from).zip(self.entry(request, to));
        let Some((from, to)) = entries.filter(|_| from != to) else { return };
        for ((scores, from), to) in scores.0.iter_mut().zip(&from.scores).zip(&to.scores) {
            if let Some(((old_mean, old_sd), (mean, sd))) = moments(from).zip(moments(to)) {
                for score in scores.as_mut_slice() {
                    *score = mean + sd * (*score - old_mean) / old_sd;
                }
            }
        }
    }

    fn entry(&self, request: &Request<'_>, candidate: Candidate) -> Option<&Entry<'a>> {
        self.entries.iter().find(|entry| entry.job == request.job(candidate, false))
    }
}

/// The mean and the standard deviation, if the spread is more than rounding.
fn moments(scores: &Mean) -> Option<(f64, f64)> {
    scores.mean().ok().zip(scores.sd().ok().filter(|&sd| sd > ROUNDING))
}
