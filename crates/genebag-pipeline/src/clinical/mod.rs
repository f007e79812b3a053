//! Clinical columns beside the expression values, by pre-validation (Tibshirani and Efron 2002): a
//! logistic regression on the columns and on scores from inner cross-validation.

mod cells;
mod checks;
mod covariates;
mod logistic;
mod outcomes;
mod regression;
mod terms;

pub(crate) use cells::check_numbers;
pub use covariates::Covariates;
pub(crate) use covariates::unseen_warning;
pub(crate) use outcomes::add_clinical_outcomes;
pub(crate) use regression::{ClinicalTraining, Regression, ScoreTerm};
pub(crate) use terms::{CovariateTerms, Term};
