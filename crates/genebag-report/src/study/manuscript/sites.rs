//! How sites and batches were allowed for.

use genebag_study::ProfileResults;

pub(super) fn in_words(profile: &ProfileResults) -> Vec<String> {
    let mut sentences = Vec::new();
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
    sentences
}
