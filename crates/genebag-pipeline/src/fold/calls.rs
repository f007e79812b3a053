//! Scores that serve only to call samples, as those of a search do.
//!
//! A linear SVM's Gram matrix of many genes is then computed in single precision. If that leaves
//! any call in doubt, the fold is fitted again in double precision.

use super::features::Precision;
use super::job::{BagBatch, Job};
use super::prepare::Fold;
use crate::scores::MemberScores;
use crate::{Error, Genes};

/// The share of the largest inner product that each is taken to be off by. It is far more than
/// rounding gives, since the fit can pass an error on enlarged.
const PRODUCT_ERROR: f64 = 16.0 * f32::EPSILON as f64;
/// Ten times the solver's tolerance, within which two fits of one problem may differ.
const SOLVER_ERROR: f64 = 1e-5;

impl Fold<'_> {
    /// For jobs without bags, scores that give the same calls as those of [`Self::score`].
    pub(crate) fn score_for_calls(&self, jobs: &[Job<'_>]) -> Result<Vec<MemberScores>, Error> {
        // An error may come from the range of single precision. Any other comes again below.
        if jobs.iter().all(is_linear_svm)
            && let Ok(Some(scores)) = self.rounded_scores(jobs)
        {
            return Ok(scores);
        }
        let mut scores = vec![MemberScores(Vec::new()); jobs.len()];
        self.score(jobs, |batch| scores[batch.job] = batch.scores)?;
        Ok(scores)
    }

    /// `None` if a call is in doubt.
    fn rounded_scores(&self, jobs: &[Job<'_>]) -> Result<Option<Vec<MemberScores>>, Error> {
        let mut all = vec![None; jobs.len()];
        self.fit_in(Precision::Rounded, jobs, |batch| {
            all[batch.job] = Some(batch.score_test()?).filter(|scores| are_sure(batch, scores));
            Ok(())
        })?;
        Ok(all.into_iter().collect())
    }
}

fn is_linear_svm(job: &Job<'_>) -> bool {
    let (method, genes) = (job.method, job.candidate.genes);
    let is_linear = method.kind.needs_gram && method.learner.blends();
    is_linear && method.reduction.is_none() && genes != Genes::Blend
}

fn are_sure(batch: &BagBatch<'_>, scores: &MemberScores) -> bool {
    if batch.precision == Precision::Double {
        return true;
    }
    let reach: f64 = batch.members.iter().map(|it| it.product_reach(batch.test)).sum();
    batch.unconverged() == 0 && narrowest_lead(scores) > PRODUCT_ERROR * reach + SOLVER_ERROR
}

/// How near any sample comes to another call.
fn narrowest_lead(scores: &MemberScores) -> f64 {
    let mut narrowest = f64::INFINITY;
    for sample in 0..scores.0[0].rows() {
        // Of two classes, the negative one scores 0.
        let mut highest = if scores.0.len() == 1 { 0.0 } else { f64::MIN };
        let mut second = f64::MIN;
        for score in scores.0.iter().map(|problem| problem[(sample, 0)]) {
            (highest, second) = (highest.max(score), second.max(highest.min(score)));
        }
        narrowest = narrowest.min(highest - second);
    }
    narrowest
}
