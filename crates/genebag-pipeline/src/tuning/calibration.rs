//! Thresholds and probabilities, from the scores of held-out samples. Neither depends on the other.
//!
//! `truth` says, for each two-class problem, whether each sample is positive, in the order of the folds.

use genebag_bagging::Rule;
use genebag_metrics::{Sigmoid, balanced_threshold};

use crate::scores::{EnsembleScores, Thresholds};
use crate::ties::ROUNDING;
use crate::{Error, Predictions};

/// For each problem, the thresholds with the best balanced accuracy.
pub(super) fn thresholds(folds: &[EnsembleScores], truth: &[Vec<bool>]) -> Vec<Thresholds> {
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
pub(super) fn sigmoid(
    folds: &[EnsembleScores],
    rule: Rule,
    truth: &[Vec<bool>],
) -> Result<Sigmoid, Error> {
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
