//! The sentences on covariates and on the learning curve.

use genebag_study::ProfileResults;

use crate::words::{integer, list};

pub(super) const PRE_VALIDATION: &str = "Tibshirani RJ, Efron B (2002). Pre-validation and inference \
    in microarrays. Statistical Applications in Genetics and Molecular Biology 1:1.";

pub(super) fn covariates(profile: &ProfileResults) -> Option<String> {
    let added = profile.added_value.as_ref()?;
    Some(format!(
        "A clinical model was a logistic regression on {}, with numbers standardised, text coded by \
         an indicator for each category, missing values set to the training mean, and a ridge \
         penalty of half the sum of the squared coefficients. A combined model also had the \
         standardised expression score from inner cross-validation, with a coefficient of at least \
         0 (pre-validation; Tibshirani and Efron 2002). Added value was claimed only if the 95% \
         interval of the paired difference in AUC between the two lay above 0.",
        list(added.covariates.iter().cloned())
    ))
}

pub(super) fn learning_curve(profile: &ProfileResults) -> Option<String> {
    let mut sizes: Vec<usize> =
        profile.learning_curve.iter().map(|it| it.training_samples).collect();
    sizes.dedup();
    sizes.pop();
    (!sizes.is_empty()).then(|| {
        format!(
            "For a learning curve, the fit was repeated on nested, stratified subsets of each \
             training set, of {} samples on average, with the same test sets.",
            list(sizes.into_iter().map(integer))
        )
    })
}
