//! Words for an unknown class that have become a class.

use genebag_cohort::{DEFAULT_LABEL, fold};
use genebag_core::some_quoted;

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;

pub(super) const CHECK: Check = Check::new("placeholder-class", look);

/// Without their brackets and punctuation. The empty text stands for a class of nothing else.
const PLACEHOLDERS: &str = "|unknown|unk|missing|undetermined|indeterminate|undefined|unspecified|\
    unclassified|unassigned|discrepancy|pending|tbd|no data|n a|n d|na|nd|not reported|not known|\
    not available|not applicable|not determined|not done|not specified|not evaluated|not evaluable|\
    not assessed|not recorded|not provided|not collected|not tested|99|999|9999";

fn look(data: &Data<'_>) -> Option<Finding> {
    let names = &data.cohort.class_names;
    // `-` beside `+` is a result, 99 among many numbers a code, and ND beside one class a diet.
    let has_plus = names.iter().any(|name| name.contains('+'));
    let is_placeholder = |name: &&String| {
        let key = fold(name);
        let words: Vec<&str> = key
            .split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        let is_result = (words.is_empty() && has_plus)
            || (key == "99" && names.len() > 10)
            || (key == "nd" && names.len() == 2);
        !is_result && PLACEHOLDERS.split('|').any(|own| own == words.join(" "))
    };
    let (placeholders, classes): (Vec<&String>, Vec<&String>) =
        names.iter().partition(is_placeholder);
    if placeholders.is_empty() {
        return None;
    }
    let has_one = |&sample: &usize| placeholders.contains(&&names[data.labels.classes()[sample]]);
    let samples = data.sample_ids((0..data.labels.len()).filter(has_one));
    let seen = format!(
        "{} of the samples have a label that seems to mean unknown, and it is used as a class: {}",
        samples.len(),
        some_quoted(&placeholders)
    );
    let column = data.roles.label.as_deref().unwrap_or(DEFAULT_LABEL);
    let finding = match classes.len() {
        ..2 => Finding::new(seen, "without it there are no two classes, so choose another --label"),
        _ => Finding::new(seen, "write NA for it, or keep only the others with")
            .cured_by("where", classes.iter().map(|class| format!("{column}={class}"))),
    };
    Some(finding.in_samples(samples))
}
