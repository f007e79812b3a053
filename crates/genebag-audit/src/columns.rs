//! The columns of a sample sheet that hold batches or patients, by their names.

use std::collections::HashSet;

use genebag_cohort::{Annotations, Column, Roles, words_of};
use genebag_core::Labels;

const BATCH_WORDS: &str = "batch site centre center lab plate run lane flowcell platform hospital \
                           scanner study dataset cohort";
/// With one of these, a site is in the body.
const BODY_WORDS: &str = "primary tumor tumour cancer anatomic anatomical body biopsy metastatic";
const GROUP_WORDS: &str = "patient individual subject donor participant";
/// These may also head a strain or a yes and no, so they need more values.
const LOOSE_GROUP_WORDS: &str = "mouse rat animal case";
const ID_WORDS: &str = "no nr num number code barcode name unique bcr submitter ch";

/// A column that is named like `patient` and holds some value more than once.
#[doc(hidden)]
pub fn likely_group(annotations: &Annotations) -> Option<&Column> {
    annotations.columns().iter().find(|column| {
        let mut words = words(column);
        words.retain(|word| !is_in(ID_WORDS, word));
        let [word] = &words[..] else { return false };
        let is_loose = is_in(LOOSE_GROUP_WORDS, word);
        (is_loose || is_in(GROUP_WORDS, word)) && {
            let levels = column.levels();
            levels.iter().any(|level| level.1 > 1) && (!is_loose || levels.len() >= 4)
        }
    })
}

/// The columns that are asked for by name, or have a name such as `batch` or `site`.
pub(crate) fn batch_columns<'a>(annotations: &'a Annotations, roles: &Roles) -> Vec<&'a Column> {
    let is_batch = |column: &&Column| {
        let is = |name: &String| column.name().eq_ignore_ascii_case(name);
        let has = |list| words(column).iter().any(|word| is_in(list, word));
        let is_asked = roles.batch.iter().chain(&roles.columns).any(is);
        !roles.label.iter().any(is) && (is_asked || (has(BATCH_WORDS) && !has(BODY_WORDS)))
    };
    annotations.columns().iter().filter(is_batch).collect()
}

/// Whether a group has two samples of one class. A patient's tumour in training does not give away
/// the class of the normal tissue.
pub(crate) fn repeat_a_class(groups: &[Vec<usize>], labels: &Labels) -> bool {
    groups.iter().any(|group| {
        let mut classes = HashSet::new();
        !group.iter().all(|&sample| classes.insert(labels.classes()[sample]))
    })
}

/// In lower case, without digits and without the `ID` of `BatchID`.
fn words(column: &Column) -> Vec<String> {
    let mut words = Vec::new();
    for word in words_of(column.name()) {
        let word = word.trim_matches(|letter: char| !letter.is_alphabetic()).to_lowercase();
        let stem = word.strip_suffix("id").unwrap_or(&word);
        words.extend((!stem.is_empty()).then(|| stem.into()));
    }
    words
}

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|own| own == word)
}
