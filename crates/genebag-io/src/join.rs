use std::collections::HashMap;

use genebag_core::{Note, counted, list_some, quoted, some_quoted};

use crate::names::loose_id;

/// For each sample of the matrix, its row in the sheet. Equal ids pair first; of the rest, those
/// pair whose loose keys are equal and belong to no other id.
pub(crate) fn pair(
    samples: &[String],
    sheet: &[String],
    notes: &mut Vec<Note>,
) -> Vec<Option<usize>> {
    let mut unpaired: HashMap<&String, usize> =
        sheet.iter().zip(0..).filter(|(id, _)| !id.is_empty()).collect();
    let mut places: Vec<Option<usize>> = samples.iter().map(|id| unpaired.remove(id)).collect();

    let mut alike: HashMap<String, (Vec<usize>, Vec<usize>)> = HashMap::new();
    for sample in (0..samples.len()).filter(|&sample| places[sample].is_none()) {
        alike.entry(loose_id(&samples[sample])).or_default().0.push(sample);
    }
    for (id, &row) in &unpaired {
        alike.entry(loose_id(id)).or_default().1.push(row);
    }
    let mut rewritten = Vec::new();
    for (own, rows) in alike.values() {
        if let (&[sample], &[row]) = (&own[..], &rows[..]) {
            places[sample] = unpaired.remove(&sheet[row]);
            rewritten.push(format!("{} with {}", quoted(&samples[sample]), quoted(&sheet[row])));
        }
    }
    if !rewritten.is_empty() {
        rewritten.sort_unstable();
        let text = format!(
            "matched {} that the matrix and the sheet spell differently: {}",
            counted(rewritten.len(), "sample id"),
            list_some(rewritten)
        );
        notes.push(Note::info(text).with_kind("respelled-sample-ids"));
    }

    let mut matrix_only: Vec<&String> = samples
        .iter()
        .zip(&places)
        .filter(|(_, place)| place.is_none())
        .map(|(id, _)| id)
        .collect();
    matrix_only.sort_unstable();
    if !matrix_only.is_empty() {
        let text = format!(
            "the sheet lacks {} of the matrix: {}",
            counted(matrix_only.len(), "sample"),
            some_quoted(matrix_only)
        );
        notes.push(Note::warning(text).with_kind("samples-not-in-sheet"));
    }
    let mut sheet_only: Vec<&String> = unpaired.into_keys().collect();
    sheet_only.sort_unstable();
    if !sheet_only.is_empty() {
        let text = format!(
            "left out {} of the sheet that the matrix lacks: {}",
            counted(sheet_only.len(), "sample"),
            some_quoted(sheet_only)
        );
        notes.push(Note::warning(text).with_kind("samples-not-in-matrix"));
    }
    places
}
