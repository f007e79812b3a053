//! Which rows of the sheet describe which sample of the matrix.

use std::collections::{HashMap, HashSet};

use genebag_core::{Note, counted, list_some, quoted, some_quoted};

use super::barcodes;
use crate::names::loose_id;

/// For each sample of the matrix, its rows in the sheet. Equal ids pair first, then other spellings
/// of one id, then barcodes of different lengths.
pub(super) fn pair(
    samples: &[String],
    sheet: &[String],
    may_be_parted: bool,
    notes: &mut Vec<Note>,
) -> Vec<Vec<usize>> {
    let mut rows: HashMap<&String, Vec<usize>> = HashMap::new();
    for (row, id) in sheet.iter().enumerate().filter(|(_, id)| !id.is_empty()) {
        rows.entry(id).or_default().push(row);
    }
    let mut ids: Vec<&String> = rows.keys().copied().collect();
    ids.sort_unstable();

    let equal = |id: &String| Vec::from_iter(rows.get_key_value(id).map(|(&own, _)| own));
    let mut matches: Vec<Vec<&String>> = samples.iter().map(equal).collect();
    notes.extend(pair_respelled(samples, &ids, &mut matches));
    barcodes::pair(samples, &ids, &mut matches, may_be_parted, notes);
    note_unpaired(samples, &ids, &matches, notes);

    let rows_of = |ids: &Vec<&String>| ids.iter().flat_map(|id| &rows[id]).copied().collect();
    matches.iter().map(rows_of).collect()
}

fn unpaired<'a>(sheet: &[&'a String], matches: &[Vec<&String>]) -> Vec<&'a String> {
    let taken: HashSet<&String> = matches.iter().flatten().copied().collect();
    sheet.iter().copied().filter(|id| !taken.contains(id)).collect()
}

/// Pairs the ids whose loose keys are equal and belong to no other id.
fn pair_respelled<'a>(
    samples: &[String],
    sheet: &[&'a String],
    matches: &mut [Vec<&'a String>],
) -> Option<Note> {
    let mut alike: HashMap<String, (Vec<usize>, Vec<&String>)> = HashMap::new();
    for sample in (0..samples.len()).filter(|&sample| matches[sample].is_empty()) {
        alike.entry(loose_id(&samples[sample])).or_default().0.push(sample);
    }
    for id in unpaired(sheet, matches) {
        alike.entry(loose_id(id)).or_default().1.push(id);
    }
    let mut rewritten = Vec::new();
    for (own, ids) in alike.values() {
        if let (&[sample], &[id]) = (&own[..], &ids[..]) {
            matches[sample].push(id);
            rewritten.push(format!("{} with {}", quoted(&samples[sample]), quoted(id)));
        }
    }
    if rewritten.is_empty() {
        return None;
    }
    rewritten.sort_unstable();
    let text = format!(
        "matched {} that the matrix and the sheet spell differently: {}",
        counted(rewritten.len(), "sample id"),
        list_some(rewritten)
    );
    Some(Note::info(text).with_kind("respelled-sample-ids"))
}

fn note_unpaired(
    samples: &[String],
    sheet: &[&String],
    matches: &[Vec<&String>],
    notes: &mut Vec<Note>,
) {
    let mut matrix_only: Vec<&String> =
        samples.iter().zip(matches).filter(|(_, ids)| ids.is_empty()).map(|(id, _)| id).collect();
    matrix_only.sort_unstable();
    if !matrix_only.is_empty() {
        let text = format!(
            "the sheet lacks {} of the matrix: {}",
            counted(matrix_only.len(), "sample"),
            some_quoted(matrix_only)
        );
        notes.push(Note::warning(text).with_kind("samples-not-in-sheet"));
    }
    let sheet_only = unpaired(sheet, matches);
    if !sheet_only.is_empty() {
        let text = format!(
            "left out {} of the sheet that the matrix lacks: {}",
            counted(sheet_only.len(), "sample"),
            some_quoted(sheet_only)
        );
        notes.push(Note::warning(text).with_kind("samples-not-in-matrix"));
    }
}
