//! The test samples' scores by each job. A blend's are the mean of those of its gene counts.

use std::collections::VecDeque;

use super::job::{BagBatch, FeatureMap, Job};
use super::prepare::Fold;
use crate::Error;
use crate::score_scale::{ScoreScale, ScoreScales};
use crate::scores::MemberScores;

/// The scores of a job's single classifier and of some of its bagged members.
pub(crate) struct ScoredBatch<'a> {
    /// The job's place among those that the fold was given.
    pub(crate) job: usize,
    pub(crate) is_last: bool,
    pub(crate) scores: MemberScores,
    /// Only for a method with an operating point.
    pub(crate) scales: Option<ScoreScales>,
    pub(crate) unconverged: usize,
    /// For a blend, that of its largest count.
    pub(crate) map: FeatureMap<'a>,
}

impl Fold<'_> {
    /// Shows `visit` each job's scores, a batch at a time. What several jobs need is fitted once.
    pub(crate) fn score(
        &self,
        jobs: &[Job<'_>],
        mut visit: impl FnMut(ScoredBatch<'_>),
    ) -> Result<(), Error> {
        let (parts, users) = distinct_parts(jobs);
        let mut means: Vec<MeanOfParts> = jobs.iter().map(MeanOfParts::new).collect();
        self.fit(&parts, |batch| {
            let scores = batch.score_test()?;
            let scales = batch.scales(parts[batch.job].method)?;
            for &job in &users[batch.job] {
                if let Some(sum) = means[job].add(batch, &scores, scales) {
                    let Sum { scores, scales, unconverged } = sum;
                    let scales = (!scales.is_empty()).then(|| ScoreScale::mean(&scales));
                    let &BagBatch { is_last, map, .. } = batch;
                    visit(ScoredBatch { job, is_last, scores, scales, unconverged, map });
                }
            }
            Ok(())
        })
    }
}

/// The fits that the jobs need, and for each of those the places of the jobs that need it.
fn distinct_parts<'a>(jobs: &[Job<'a>]) -> (Vec<Job<'a>>, Vec<Vec<usize>>) {
    let (mut parts, mut users): (Vec<Job<'a>>, Vec<Vec<usize>>) = Default::default();
    for (number, job) in jobs.iter().enumerate() {
        for part in job.parts() {
            match parts.iter().position(|known| *known == part) {
                Some(place) => users[place].push(number),
                None => {
                    parts.push(part);
                    users.push(vec![number]);
                }
            }
        }
    }
    (parts, users)
}

/// Averages one job's parts member by member. They come one after another, with the same batches.
struct MeanOfParts {
    parts: usize,
    finished_parts: usize,
    /// For each batch, the sum so far. The batch that comes next is at the front.
    waiting: VecDeque<Sum>,
}

struct Sum {
    scores: MemberScores,
    /// Those of each part so far.
    scales: Vec<ScoreScales>,
    unconverged: usize,
}

impl MeanOfParts {
    fn new(job: &Job<'_>) -> Self {
        Self { parts: job.parts().len(), finished_parts: 0, waiting: VecDeque::new() }
    }

    /// Gives the batch's mean once its last part is in.
    fn add(
        &mut self,
        batch: &BagBatch<'_>,
        scores: &MemberScores,
        scales: Option<ScoreScales>,
    ) -> Option<Sum> {
        let (is_first, is_final) =
            (self.finished_parts == 0, self.finished_parts + 1 == self.parts);
        self.finished_parts += usize::from(batch.is_last);

        let mut sum = Sum {
            scores: scores.clone(),
            scales: Vec::from_iter(scales),
            unconverged: batch.unconverged(),
        };
        if !is_first && let Some(earlier) = self.waiting.pop_front() {
            sum.unconverged += earlier.unconverged;
            sum.scales.splice(..0, earlier.scales);
            for (own, earlier) in sum.scores.0.iter_mut().zip(&earlier.scores.0) {
                for (score, earlier) in own.as_mut_slice().iter_mut().zip(earlier.as_slice()) {
                    *score += earlier;
                }
            }
        }
        if !is_final {
            self.waiting.push_back(sum);
            return None;
        }
        if self.parts > 1 {
            for problem in &mut sum.scores.0 {
                problem.as_mut_slice().iter_mut().for_each(|score| *score /= self.parts as f64);
            }
        }
        Some(sum)
    }
}
