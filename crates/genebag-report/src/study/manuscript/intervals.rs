//! How the intervals, the check of the batch and the subgroups were computed.

use genebag_study::ProfileResults;

use crate::words::list;

pub(super) fn in_words(profile: &ProfileResults) -> Vec<String> {
    let mut sentences = vec![String::from(match (profile.split_count, &profile.group) {
        (1, None) => {
            "The 95% intervals are Wilson's for rates, and for the AUC DeLong's on the logit scale \
             or, where that has no width, Newcombe's."
        }
        (1, Some(_)) => "The 95% intervals are Wilson's for rates and Newcombe's for the AUC.",
        _ => {
            "The 95% intervals are Wilson's for rates and Newcombe's for the AUC, at an effective \
             sample size that allows for the overlap of the training sets."
        }
    })];
    if profile.group.is_some() {
        sentences.push("They count groups, and unequal ones as fewer by Kish's formula.".into());
    }
    if let Some(column) = &profile.sites {
        sentences.push(format!(
            "Those of rates allow for the spread between the values of {column}, by the jackknife."
        ));
    }
    if let Some(batch) = &profile.batch {
        sentences.push(format!(
            "To check for confounding by {}, each test sample was also assigned the class most \
             over-represented among its batch's training samples, and the AUC was computed from \
             pairs of samples of the same batch.",
            batch.column
        ));
    }
    let mut columns: Vec<String> = profile.subgroups.iter().map(|it| it.column.clone()).collect();
    columns.dedup();
    if !columns.is_empty() {
        sentences.push(format!(
            "Results were broken down by {}, and a poor rate in a subgroup was set against the \
             other samples by Fisher's exact test, with Bonferroni's correction.",
            list(columns)
        ));
    }
    sentences
}
