//! The search by balanced accuracy: single classifiers, judged on pooled inner folds.

use genebag_core::Labels;

use super::calibration::rescale;
use super::request::Request;
use super::standing::Standing;
use crate::Genes;
use crate::fold::Job;
use crate::learner::Candidate;
use crate::scores::MemberScores;

/// Balanced accuracies that differ by less are equal.
const TIE: f64 = 1e-12;

#[derive(Clone)]
pub(super) struct GridSearch<'a> {
    standings: Vec<Standing<'a>>,
}

impl<'a> GridSearch<'a> {
    /// Among the candidates of those requests that have several.
    pub(super) fn new(requests: &[Request<'a>], labels: &Labels) -> Self {
        let mut standings: Vec<Standing<'_>> = Vec::new();
        for request in requests.iter().filter(|request| request.needs_search()) {
            for candidate in request.candidates() {
                let job = request.job(candidate, false);
                if standings.iter().all(|known| known.job != job) {
                    standings.push(Standing::new(job, labels.class_count()));
                }
            }
        }
        Self { standings }
    }

    pub(super) fn jobs(&self) -> Vec<Job<'a>> {
        self.standings.iter().map(|standing| standing.job).collect()
    }

    /// Counts the calls of one of [`Self::jobs`] on those samples that have a class in `truth`.
    pub(super) fn add(&mut self, job: usize, scores: &MemberScores, truth: &[Option<usize>]) {
        self.standings[job].add(scores, truth);
    }

    /// The best balanced accuracy wins. For `smallest` it wins among the fewest genes that come
    /// within one standard error of the best.
    pub(super) fn winner(&self, request: &Request<'_>) -> Candidate {
        let mut judged: Vec<(&Standing<'a>, f64)> = Vec::new();
        for standing in request.candidates().into_iter().filter_map(|it| self.of(request, it)) {
            judged.extend(standing.confusion.balanced_accuracy().map(|it| (standing, it)));
        }
        if request.genes == Genes::Smallest
            && let Some((leader, accuracy)) = best(&judged)
        {
            judged.retain(|(_, own)| *own >= accuracy - leader.standard_error() - TIE);
            let fewest = judged.iter().map(|(own, _)| own.job.candidate.genes).min();
            judged.retain(|(own, _)| Some(own.job.candidate.genes) == fewest);
        }
        best(&judged).map_or_else(|| request.untuned(), |(winner, _)| winner.job.candidate)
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
