//! The results `clinical` and `METHOD+clinical` on one split.

use super::covariates::Covariates;
use super::regression::ClinicalTraining;
use crate::folds::{SampleSet, TrainingSet};
use crate::test_result::ExpressionScores;
use crate::{Error, GeneSetOutcome, Method, MethodOutcome};

/// Appends `clinical` to the `methods`' outcomes, and then each of them with the covariates.
/// `scores` has an entry for each gene set of each method.
pub(crate) fn add_clinical_outcomes(
    outcomes: &mut Vec<MethodOutcome>,
    (methods, covariates): (&[Method], &Covariates),
    (train, test): (&TrainingSet<'_>, &SampleSet<'_>),
    scores: &[ExpressionScores],
) -> Result<(), Error> {
    let (Some(first), Some(first_scores)) = (methods.first(), scores.first()) else {
        return Ok(());
    };
    let folds = &first_scores.inner.folds;
    let training = ClinicalTraining::new(covariates, train.covariates(), &train.labels, folds);
    let design = training.design_of(test.covariates());

    let (mut combined, mut scores) = (outcomes.clone(), scores.iter());
    for (method, outcome) in methods.iter().zip(&mut combined) {
        for (set, scores) in outcome.gene_sets.iter_mut().zip(scores.by_ref()) {
            train.stop.check()?;
            // The method's own outcome has counted them.
            set.unconverged = 0;
            for (rule, predictions) in set.rules.iter_mut().enumerate() {
                let regression = training.fit(scores.inner.of_rule(rule), method);
                let mut tested = scores.test[rule].clone();
                scores.adapted.iter().for_each(|&at| tested[at] += regression.score.midpoint);
                *predictions = regression.predict_design(&design, &tested)?;
            }
        }
    }

    let rules = vec![training.fit(&[], first).predict_design(&design, &[])?];
    let gene_sets = vec![GeneSetOutcome { cost: 1.0, rules, ..GeneSetOutcome::default() }];
    outcomes.push(MethodOutcome { order: Vec::new(), gene_sets });
    outcomes.extend(combined);
    Ok(())
}
