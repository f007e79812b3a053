//! One cell for each sample, also where it has several rows, as for each treatment in the GDC's
//! clinical tables.

use genebag_cohort::{fold, is_unknown};
use genebag_core::{Note, counted, quoted, some_quoted};

use crate::names::RawColumns;

/// The `columns` with a cell for each sample, from its `rows`. Those must agree in each column that
/// `is_used`. In another column, a sample whose rows differ has no value.
pub(super) fn arrange(
    columns: &RawColumns,
    samples: &[String],
    rows: &[Vec<usize>],
    is_used: impl Fn(&str) -> bool,
    notes: &mut Vec<Note>,
) -> Result<RawColumns, String> {
    let (mut arranged, mut varying) = (RawColumns::new(), Vec::new());
    for (name, cells) in columns {
        let (mut merged, mut varies) = (Vec::new(), false);
        for (sample, rows) in samples.iter().zip(rows) {
            let cell = match agreed(cells, rows) {
                Ok(cell) => cell,
                Err(values) if is_used(name) => return Err(conflict(sample, name, values)),
                Err(_) => {
                    varies = true;
                    ""
                }
            };
            merged.push(cell.to_owned());
        }
        varying.extend(varies.then_some(name));
        arranged.push((name.clone(), merged));
    }

    let mut repeated: Vec<&String> =
        samples.iter().zip(rows).filter(|(_, rows)| rows.len() > 1).map(|(id, _)| id).collect();
    repeated.sort_unstable();
    if !repeated.is_empty() {
        let (count, ids) = (counted(repeated.len(), "sample"), some_quoted(repeated));
        let mut text = format!("merged the sheet's repeated rows of {count}: {ids}");
        if !varying.is_empty() {
            text +=
                &format!("; where they differ, in {}, the value is missing", some_quoted(varying));
        }
        notes.push(Note::info(text).with_kind("merged-sheet-rows"));
    }
    Ok(arranged)
}

/// The one value that is known in these rows, whatever their order, or else two that differ.
fn agreed<'a>(cells: &'a [String], rows: &[usize]) -> Result<&'a str, [&'a str; 2]> {
    let mut known = rows.iter().map(|&row| cells[row].as_str()).filter(|cell| !is_unknown(cell));
    let Some(chosen) = known.clone().max() else { return Ok("") };
    match known.find(|&other| other != chosen && fold(other) != fold(chosen)) {
        Some(other) => Err([other, chosen]),
        None => Ok(chosen),
    }
}

fn conflict(sample: &str, column: &str, [one, other]: [&str; 2]) -> String {
    format!(
        "the rows of sample {} are repeated and differ in column {}: {} and {}; keep one row for \
         each sample, or give each sample an id of its own",
        quoted(sample),
        quoted(column),
        quoted(one),
        quoted(other)
    )
}
