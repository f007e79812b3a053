//! Thresholds and probabilities, from the scores of held-out samples. Neither depends on the other.
//!
//! `truth` says, for each two-class problem, whether each sample is positive, in the order of the folds.

use genebag_bagging::Rule;
use genebag_metrics::{Mean, Sigmoid, balanced_threshold};

use super::inner_folds::InnerFolds;
use super::request::{Choice, InnerScores, Request};
use crate::learner::one_against_rest;
use crate::scores::{EnsembleScores, MemberScores, Thresholds};
use crate::ties::ROUNDING;
use crate::{Error, Predictions};

/// Gives a choice the thresholds and the sigmoids that it asks for, from each fold's scores.
pub(super) fn complete(
    choice: &mut Choice<'_>,
    scores: &[EnsembleScores],
    folds: &InnerFolds<'_>,
) -> Result<(), Error> {
    let samples: Vec<usize> = folds.splits.iter().flat_map(|it| it.test()).copied().collect();
    let truth = one_against_rest(&folds.labels().pick(&samples)?);
    let Request { method, probabilities, .. } = choice.request;
    if method.tunes_threshold {
        choice.thresholds = thresholds(scores, &truth);
    }
    if probabilities {
        for &rule in method.rules() {
            choice.sigmoids.push(sigmoid(scores, rule, &truth)?);
        }
    }
    if choice.request.keeps_scores {
        choice.inner = inner_scores(scores, method.rules(), folds);
    }
    Ok(())
}

/// In the order of the training samples.
fn inner_scores(scores: &[EnsembleScores], rules: &[Rule], folds: &InnerFolds<'_>) -> InnerScores {
    let count = folds.labels().len();
    let mut inner =
        InnerScores { folds: vec![0; count], by_rule: vec![vec![0.0; count]; rules.len()] };
    for (fold, (split, scores)) in folds.splits.iter().zip(scores).enumerate() {
        split.test().iter().for_each(|&sample| inner.folds[sample] = fold);
        for (own, &rule) in inner.by_rule.iter_mut().zip(rules) {
            for (&sample, lead) in split.test().iter().zip(scores.by_rule(rule).leads()) {
                own[sample] = lead;
            }
        }
    }
    inner
}

/// Moves each problem's scores from one mean and spread to another. No label is used.
///
/// Scores on few genes spread several times as widely as those on many. Pooled as they are, the
/// folds' scores would flatten the sigmoid of whichever count is chosen.
pub(super) fn rescale(scores: &mut MemberScores, from: &[Mean], to: &[Mean]) {
    for ((scores, from), to) in scores.0.iter_mut().zip(from).zip(to) {
        if let Some(((old_mean, old_sd), (mean, sd))) = moments(from).zip(moments(to)) {
            for score in scores.as_mut_slice() {
                *score = mean + sd * (*score - old_mean) / old_sd;
            }
        }
    }
}

/// The mean and the standard deviation, if the spread is more than rounding.
pub(super) fn moments(scores: &Mean) -> Option<(f64, f64)> {
    scores.mean().ok().zip(scores.sd().ok().filter(|&sd| sd > ROUNDING))
}

/// For each problem, the thresholds with the best balanced accuracy.
fn thresholds(folds: &[EnsembleScores], truth: &[Vec<bool>]) -> Vec<Thresholds> {
    let (single, bagged) = (by_rule(folds, Rule::Single), by_rule(folds, Rule::Avg));
    let mut thresholds = Vec::new();
    for (problem, positive) in truth.iter().enumerate() {
        let best = |folds: &[Predictions]| {
            let scores = each_sample(folds, |fold, sample| fold.scores()[(sample, problem)]);
            balanced_threshold(&scores, positive).unwrap_or(0.0)
        };
        thresholds.push(Thresholds { single: best(&single), bagged: best(&bagged) });
    }
    thresholds
}

/// One sigmoid for the leads of all problems under a rule.
fn sigmoid(folds: &[EnsembleScores], rule: Rule, truth: &[Vec<bool>]) -> Result<Sigmoid, Error> {
    let folds = by_rule(folds, rule);
    let mut leads = Vec::new();
    for problem in 0..truth.len() {
        leads.extend(each_sample(&folds, |fold, sample| fold.lead(sample, problem)));
    }
    // A sigmoid takes scores in any unit, and would rise steeply through mere rounding.
    if leads.iter().all(|lead| (lead - leads[0]).abs() <= ROUNDING) {
        leads.fill(0.0);
    }
    Ok(Sigmoid::fit(&leads, &truth.concat())?)
}

fn by_rule(folds: &[EnsembleScores], rule: Rule) -> Vec<Predictions> {
    folds.iter().map(|fold| fold.by_rule(rule)).collect()
}

/// One value for each sample of each fold.
fn each_sample(folds: &[Predictions], value: impl Fn(&Predictions, usize) -> f64) -> Vec<f64> {
    let mut values = Vec::new();
    for fold in folds {
        values.extend((0..fold.calls().len()).map(|sample| value(fold, sample)));
    }
    values
}
