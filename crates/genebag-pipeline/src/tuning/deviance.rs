//! The search along a path by deviance, which is −2 times the log-likelihood of held-out samples.

use genebag_metrics::Mean;

use super::calibration::{self, rescale};
use super::inner_folds::InnerFolds;
use super::request::{Choice, Request};
use crate::Error;
use crate::learner::Candidate;
use crate::scores::{EnsembleScores, MemberScores};

/// Fits one path for each inner fold, and settles everything from those.
pub(super) fn tune<'a>(folds: &InnerFolds<'_>, request: &Request<'a>) -> Result<Choice<'a>, Error> {
    if folds.len() == 0 {
        return Ok(Choice::new(request, request.untuned(), 0));
    }
    let steps = fit_paths(folds, request)?;
    let winner = lowest(&steps, None);
    let mut choice = Choice::new(request, winner.candidate, folds.len());
    if request.needs_scores() {
        choice.held_out_candidates =
            (0..folds.len()).map(|fold| lowest(&steps, Some(fold)).candidate).collect();
        let held_out = (0..folds.len()).map(|fold| held_out(folds, fold, request, &steps, winner));
        calibration::complete(&mut choice, &held_out.collect::<Result<Vec<_>, _>>()?, folds)?;
    }
    Ok(choice)
}

/// One step of the path, with its single classifier's results on each fold.
struct Step {
    candidate: Candidate,
    scores: Vec<MemberScores>,
    deviances: Vec<f64>,
}

impl Step {
    /// For each two-class problem, the scores of all folds together.
    fn pooled_scores(&self) -> Vec<Mean> {
        let mut pooled = Vec::new();
        for fold in &self.scores {
            pooled.resize(fold.0.len(), Mean::default());
            for (pooled, scores) in pooled.iter_mut().zip(&fold.0) {
                pooled.extend(scores.as_slice().iter().copied());
            }
        }
        pooled
    }
}

fn fit_paths(folds: &InnerFolds<'_>, request: &Request<'_>) -> Result<Vec<Step>, Error> {
    let (mut steps, mut jobs) = (Vec::new(), Vec::new());
    for candidate in request.candidates() {
        steps.push(Step { candidate, scores: Vec::new(), deviances: Vec::new() });
        jobs.push(request.job(candidate, false));
    }
    let (classes, sizes) = (folds.labels().classes(), folds.labels().class_sizes());
    let weight = |class| if request.method.class_weights { 1.0 / sizes[class] as f64 } else { 1.0 };
    for (fold, split) in folds.splits.iter().enumerate() {
        folds.score(split, fold, &jobs, |step, scores| {
            let mut sum = 0.0;
            for (row, &sample) in split.test().iter().enumerate() {
                sum += weight(classes[sample]) * deviance(&scores, row, classes[sample]);
            }
            steps[step].deviances.push(sum);
            steps[step].scores.push(scores);
        })?;
    }
    Ok(steps)
}

/// Of equals the first. The deviance of the fold that is `left_out` does not count.
fn lowest(steps: &[Step], left_out: Option<usize>) -> &Step {
    let total = |step: &Step| -> f64 {
        let counted = step.deviances.iter().enumerate().filter(|(fold, _)| Some(*fold) != left_out);
        counted.map(|(_, deviance)| deviance).sum()
    };
    steps.iter().fold(&steps[0], |best, next| if total(next) < total(best) { next } else { best })
}

/// A fold's scores at the step that the other folds prefer, on the scale of the winner's.
///
/// At the winner itself they would flatter it, since their own labels helped it win. Unlike the
/// search by balanced accuracy, this fits nothing without two folds, which would triple the time.
fn held_out(
    folds: &InnerFolds<'_>,
    fold: usize,
    request: &Request<'_>,
    steps: &[Step],
    winner: &Step,
) -> Result<EnsembleScores, Error> {
    let step = lowest(steps, Some(fold));
    let (from, to) = (step.pooled_scores(), winner.pooled_scores());
    let mut sums = EnsembleScores::default();
    let mut add = |mut scores: MemberScores| {
        rescale(&mut scores, &from, &to);
        sums.add(&scores, &[]);
    };
    if request.method.bags == 0 {
        add(step.scores[fold].clone());
    } else {
        let ensemble = [request.job(step.candidate, true)];
        folds.score(&folds.splits[fold], fold, &ensemble, |_, scores| add(scores))?;
    }
    Ok(sums)
}

/// The single classifier's, for one sample.
fn deviance(scores: &MemberScores, sample: usize, truth: usize) -> f64 {
    let classes = scores.0.len().max(2);
    let score = |class: usize| match &scores.0[..] {
        [_] if class == 0 => 0.0,
        [log_odds] => log_odds[(sample, 0)],
        each_class => each_class[class][(sample, 0)],
    };
    // Less the highest score, no exponential overflows.
    let highest = (0..classes).map(score).fold(f64::MIN, f64::max);
    let total: f64 = (0..classes).map(|class| (score(class) - highest).exp()).sum();
    2.0 * (highest + total.ln() - score(truth))
}

#[cfg(test)]
mod tests {
    use genebag_core::Matrix;

    use super::*;

    fn of(scores: &[f64], truth: usize) -> f64 {
        let problems = scores.iter().map(|&score| Matrix::new(1, 1, [score]).unwrap());
        deviance(&MemberScores(problems.collect()), 0, truth)
    }

    #[test]
    fn it_is_minus_twice_the_log_of_the_true_class_probability() {
        let close = |found: f64, chance: f64| (found + 2.0 * chance.ln()).abs() < 1e-12;
        assert!(close(of(&[3_f64.ln()], 1), 0.75) && close(of(&[3_f64.ln()], 0), 0.25));
        assert!(close(of(&[1.0, 2.0, 5.0].map(f64::ln), 1), 0.25));
        assert_eq!((of(&[1e4], 1), of(&[1e4], 0)), (0.0, 2e4));
    }
}
