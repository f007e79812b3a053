//! A signature whose sum is the log odds of a regression on the genes' score and the covariates.

use super::rows::{Signature, SignatureCovariate};
use crate::clinical::{Regression, ScoreTerm};

/// Folds the score's slope into the genes' weights, and adds the covariates' own.
pub(super) fn add_rows(signature: &mut Signature, regression: &Regression) {
    let ScoreTerm { slope, mean, .. } = regression.score;
    signature.genes.iter_mut().flat_map(|row| &mut row.weight).for_each(|weight| *weight *= slope);
    signature.genes.retain(|row| row.weight != Some(0.0));
    let threshold = regression.threshold.unwrap_or(0.0);
    for intercept in &mut signature.intercepts {
        *intercept = regression.intercept + slope * (*intercept - mean) - threshold;
    }
    for covariate in &regression.covariates {
        signature.covariates.extend(covariate.terms.iter().map(|term| SignatureCovariate {
            column: covariate.column.clone(),
            category: term.category.clone(),
            weight: term.weight,
            mean: term.mean,
            sd: term.sd,
        }));
    }
}

pub(super) fn lines(regression: &Regression) -> Vec<String> {
    let log_odds = match regression.threshold {
        Some(threshold) => format!("The score plus {threshold}, the moved threshold,"),
        None => "The score".into(),
    };
    let mut lines = vec![
        "A row with a covariate adds weight * (x - mean) / sd to every sample's score. There x is \
         the number in that column of the sheet or, for a row with a category, 1 in that category \
         and 0 in the column's others. An empty cell, or a category that has no row, adds 0."
            .into(),
        format!("{log_odds} is the log odds of the positive class."),
    ];
    if regression.score.slope == 0.0 {
        lines.push("The genes got no weight beside the covariates.".into());
    }
    lines
}
