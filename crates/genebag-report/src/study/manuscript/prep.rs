use genebag_prep::Prep;

use crate::words::list;

/// The sentence for a list of prep steps such as `log2,gene-z`.
pub(super) fn in_words(steps: &Prep) -> String {
    let phrases = steps.steps_in_words();
    if phrases.is_empty() {
        return "The values were not preprocessed.".into();
    }
    format!("The values were {} ({steps}).", list(phrases.into_iter()))
}
