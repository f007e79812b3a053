//! What the ids of samples and genes, and the names of columns, must be like.

use std::collections::HashSet;

use genebag_core::{Note, counted, quoted, some_quoted};

/// The ids that occur more than once, in the order in which they recur.
pub(crate) fn repeated<'a>(ids: impl IntoIterator<Item = &'a String>) -> Vec<&'a String> {
    let ids = ids.into_iter();
    let (mut seen, mut named) = (HashSet::with_capacity(ids.size_hint().0), HashSet::new());
    ids.filter(|&id| !seen.insert(id) && named.insert(id)).collect()
}

pub(crate) fn check_sample_ids(ids: &[String]) -> Result<(), String> {
    if let Some(sample) = ids.iter().position(String::is_empty) {
        return Err(format!("sample number {} has no id; give it one", sample + 1));
    }
    check_distinct_samples(ids)
}

/// Refuses sample ids that are repeated.
#[doc(hidden)]
pub fn check_distinct_samples<'a>(ids: impl IntoIterator<Item = &'a String>) -> Result<(), String> {
    match &repeated(ids)[..] {
        [] => Ok(()),
        ids => Err(format!(
            "sample ids are repeated: {}; give each sample an id of its own",
            some_quoted(ids)
        )),
    }
}

/// Refuses a repeat among the folded names of the columns that are used, as either may be meant.
#[doc(hidden)]
pub fn check_distinct_columns<'a>(
    names: impl IntoIterator<Item = &'a String>,
) -> Result<(), String> {
    match repeated(names).first() {
        None => Ok(()),
        Some(name) => Err(format!("two columns are named {}; rename one", quoted(name))),
    }
}

/// Gives each gene without an id one such as `gene17`.
#[doc(hidden)]
pub fn name_genes_by_position(ids: &mut [String], notes: &mut Vec<Note>) {
    let mut named = Vec::new();
    for (id, position) in ids.iter_mut().zip(1_usize..) {
        if id.is_empty() {
            *id = format!("gene{position}");
            named.push(&*id);
        }
    }
    if let Some(first) = named.first() {
        let (genes, first) = (counted(named.len(), "gene"), quoted(first));
        let text = format!("named {genes} with no id by position, as in {first}");
        notes.push(Note::warning(text).with_kind("empty-gene-ids"));
    }
}
