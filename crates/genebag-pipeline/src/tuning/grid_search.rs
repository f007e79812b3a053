//! The search by balanced accuracy: single classifiers, judged on pooled inner folds.

use super::calibration::rescale;
use super::request::Request;
use super::standing::Standing;
use crate::Genes;
use crate::folds::Job;
use crate::learner::Candidate;
use crate::scores::MemberScores;

/// Balanced accuracies that differ by less are equal.
const TIE: f64 = 1e-12;

#[derive(Clone)]
pub(super) struct GridSearch<'a> {
    class_sizes: Vec<usize>,
    standings: Vec<Standing<'a>>,
}

impl<'a> GridSearch<'a> {
    /// Among the candidates of those requests that have several, to be judged on so many samples of
    /// each class.
    pub(super) fn new(requests: &[Request<'a>], class_sizes: Vec<usize>) -> Self {
        let mut standings: Vec<Standing<'_>> = Vec::new();
        for request in requests.iter().filter(|request| request.needs_search()) {
            for candidate in request.candidates() {
                let job = request.job(candidate, false);
                if standings.iter().all(|known| known.job != job) {
                    standings.push(Standing::new(job, &class_sizes));
                }
            }
        }
        Self { class_sizes, standings }
    }

    pub(super) fn jobs(&self) -> Vec<Job<'a>> {
        self.standings.iter().map(|standing| standing.job).collect()
    }

    /// Counts the calls of one of [`Self::jobs`] on those samples that have a class in `truth`.
    pub(super) fn add(&mut self, job: usize, scores: &MemberScores, truth: &[Option<usize>]) {
        self.standings[job].add(scores, truth);
    }

    /// Undoes all that was added for a job.
    pub(super) fn forget(&mut self, job: usize) {
        self.standings[job] = Standing::new(self.standings[job].job, &self.class_sizes);
    }

    /// The best balanced accuracy wins. For `smallest` it wins among the fewest genes that come
    /// within one standard error of the best. The search must have no [`Self::open_job`].
    pub(super) fn winner(&self, request: &Request<'_>) -> Candidate {
        self.favourite(request).map_or_else(|| request.untuned(), |winner| winner.job.candidate)
    }

    /// The job whose further calls decide the request. Once the favourite has made all its calls,
    /// no other candidate can pass it, even if all of its own were right.
    pub(super) fn open_job(&self, request: &Request<'_>) -> Option<usize> {
        let favourite = self.favourite(request).filter(|it| !it.is_complete())?;
        self.standings.iter().position(|standing| standing.job == favourite.job)
    }

    /// The winner if all calls that are still to come were right.
    fn favourite(&self, request: &Request<'_>) -> Option<&Standing<'a>> {
        let mut judged: Vec<(&Standing<'a>, f64)> = Vec::new();
        for standing in request.candidates().into_iter().filter_map(|it| self.of(request, it)) {
            judged.extend(standing.balanced_accuracy().map(|it| (standing, it)));
        }
        let (leader, accuracy) = best(&judged)?;
        if request.genes != Genes::Smallest || !leader.is_complete() {
            return Some(leader);
        }
        judged.retain(|(_, own)| *own >= accuracy - leader.standard_error() - TIE);
        let fewest = judged.iter().map(|(own, _)| own.job.candidate.genes).min();
        judged.retain(|(own, _)| Some(own.job.candidate.genes) == fewest);
        best(&judged).map(|(winner, _)| winner)
    }

    /// Gives one candidate's scores the mean and spread of another's.
    pub(super) fn rescale(
        &self,
        scores: &mut MemberScores,
        request: &Request<'_>,
        from: Candidate,
        to: Candidate,
    ) {
        let standings = self.of(request, from).zip(self.of(request, to));
        if let Some((from, to)) = standings.filter(|_| from != to) {
            rescale(scores, &from.scores, &to.scores);
        }
    }

    fn of(&self, request: &Request<'_>, candidate: Candidate) -> Option<&Standing<'a>> {
        self.standings.iter().find(|standing| standing.job == request.job(candidate, false))
    }
}

/// The highest balanced accuracy, and of equals the first.
fn best<T: Copy>(judged: &[(T, f64)]) -> Option<(T, f64)> {
    judged.iter().copied().reduce(|best, next| if next.1 > best.1 + TIE { next } else { best })
}
