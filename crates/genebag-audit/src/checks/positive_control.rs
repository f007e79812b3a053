//! Controls that became the positive class, since their name sorts last.

use genebag_cohort::fold;

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;

pub(super) const CHECK: Check = Check::new("control-is-positive", look);

/// Words that mark the controls wherever they stand in a name.
const WORDS: [&str; 13] = [
    "control",
    "controls",
    "ctrl",
    "ctl",
    "healthy",
    "normal",
    "benign",
    "untreated",
    "unaffected",
    "sham",
    "vehicle",
    "placebo",
    "mock",
];
/// Words that do so only at its start, since `triple negative` is a disease.
const FIRST_WORDS: [&str; 11] =
    ["neg", "negative", "no", "non", "not", "none", "without", "wt", "wild", "wildtype", "hc"];

fn look(data: &Data<'_>) -> Option<Finding> {
    let [negative, positive] = &data.cohort.class_names[..] else { return None };
    if data.roles.positive.is_some() || !is_control(positive) || is_control(negative) {
        return None;
    }
    let seen = format!(
        "the positive class is {}, which is last by name but looks like the controls, so \
         sensitivity and probabilities are for them",
        data.class_name(1)
    );
    Some(Finding::new(seen, "for the cases, pass").cured_by("positive", [negative]))
}

fn is_control(name: &str) -> bool {
    let key = fold(name);
    let words: Vec<&str> = key.split(|letter: char| !letter.is_alphabetic()).collect();
    // `normal-like` is a subtype of breast cancer.
    !words.contains(&"like")
        && (FIRST_WORDS.contains(&words[0]) || words.iter().any(|word| WORDS.contains(word)))
}
