//! Single classifiers that compete in tuning, and their pooled inner results.

use genebag_bagging::Rule;
use genebag_core::Labels;
use genebag_metrics::{Confusion, Mean};

use crate::fold::Job;
use crate::method::Candidate;
use crate::predictions::MemberScores;

#[derive(Clone)]
pub(crate) struct Contest {
    pub(crate) jobs: Vec<Job>,
    results: Vec<Confusion>,
    /// For each job and two-class problem, the scores of the samples so far.
    scores: Vec<Vec<Mean>>,
}

impl Contest {
    pub(crate) fn new(jobs: Vec<Job>, labels: &Labels) -> Self {
        let results = vec![Confusion::new(labels.class_count()); jobs.len()];
        Self { results, scores: vec![Vec::new(); jobs.len()], jobs }
    }

    /// Counts the calls of each job on those test samples that have a class in `truth`.
    pub(crate) fn tally(&mut self, scores: &[MemberScores], truth: &[Option<usize>]) {
        for ((scores, result), pooled) in scores.iter().zip(&mut self.results).zip(&mut self.scores)
        {
            let single = &scores.combine(&[Rule::Single])[0];
            pooled.resize(single.scores().columns(), Mean::default());
            for ((truth, &call), row) in
                truth.iter().zip(single.calls()).zip(single.scores().iter_rows())
            {
                if let Some(truth) = *truth {
                    result.add(truth, call);
                    pooled.iter_mut().zip(row).for_each(|(pooled, &score)| pooled.add(score));
                }
            }
        }
    }

    fn place(&self, method: usize, candidate: Candidate) -> Option<usize> {
        self.jobs.iter().position(|job| (job.method, job.candidate) == (method, candidate))
    }

    /// The best balanced accuracy wins, and of equals the first.
    pub(crate) fn winner(&self, method: usize, candidates: &[Candidate]) -> Option<Candidate> {
        let mut best = (None, -1.0);
        for &candidate in candidates {
            let accuracy =
                self.place(method, candidate).map(|job| self.results[job].balanced_accuracy());
            if let Some(Ok(accuracy)) = accuracy
                && accuracy > best.1 + 1e-12
            {
                best = (Some(candidate), accuracy);
            }
        }
        best.0
    }

    /// Gives one candidate's scores the mean and spread of another's. No label is used.
    ///
    /// Scores on few genes spread several times as widely as those on many. Pooled as they are, the
    /// folds' scores would flatten the sigmoid of whichever count is chosen.
    pub(crate) fn rescale(
        &self,
        scores: &mut MemberScores,
        method: usize,
        from: Candidate,
        to: Candidate,
    ) {
        let places = self.place(method, from).zip(self.place(method, to));
        let Some((from, to)) = places.filter(|(from, to)| from != to) else { return };
        let moments =
            |pooled: &Mean| pooled.mean().ok().zip(pooled.sd().ok().filter(|&sd| sd > 0.0));
        for ((scores, from), to) in
            scores.0.iter_mut().zip(&self.scores[from]).zip(&self.scores[to])
        {
            if let Some(((old_mean, old_sd), (mean, sd))) = moments(from).zip(moments(to)) {
                for score in scores.as_mut_slice() {
                    *score = mean + sd * (*score - old_mean) / old_sd;
                }
            }
        }
    }
}
