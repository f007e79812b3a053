//! A model's regression on its covariates, to format 2 and back.

use super::format2::{Clinical, Covariate, Term};
use crate::Error;
use crate::clinical::{self, CovariateTerms, Regression, ScoreTerm};

pub(super) fn save(regression: &Regression) -> Clinical {
    let term = |clinical::Term { category, mean, sd, weight }| Term { category, mean, sd, weight };
    let covariate = |CovariateTerms { column, terms }| Covariate {
        column,
        terms: terms.into_iter().map(term).collect(),
    };
    Clinical {
        intercept: regression.intercept,
        covariates: regression.covariates.iter().cloned().map(covariate).collect(),
        score_slope: regression.score.slope,
        score_mean: regression.score.mean,
        score_midpoint: regression.score.midpoint,
        threshold: regression.threshold,
    }
}

pub(super) fn load(stored: Clinical, class_count: usize) -> Result<Regression, Error> {
    let Clinical { intercept, covariates, score_slope, score_mean, score_midpoint, threshold } =
        stored;
    let mut numbers = vec![intercept, score_slope, score_mean, score_midpoint];
    numbers.extend(threshold);
    for term in covariates.iter().flat_map(|covariate| &covariate.terms) {
        numbers.extend([term.mean, term.sd.recip(), term.weight]);
    }
    if class_count != 2 || covariates.is_empty() || !numbers.iter().all(|it| it.is_finite()) {
        return Err(Error::Fit("its covariates do not make a regression of two classes".into()));
    }
    let term = |Term { category, mean, sd, weight }| clinical::Term { category, mean, sd, weight };
    let covariate = |Covariate { column, terms }| CovariateTerms {
        column,
        terms: terms.into_iter().map(term).collect(),
    };
    Ok(Regression {
        intercept,
        covariates: covariates.into_iter().map(covariate).collect(),
        score: ScoreTerm { slope: score_slope, mean: score_mean, midpoint: score_midpoint },
        threshold,
    })
}
