//! Columns of a data frame whose type belies their part: numbers that are no values, and values
//! that are held as text.

use std::collections::HashSet;

use genebag_core::{Note, quoted, some_quoted};

use super::frame::{Frame, number_text};
use crate::error::Fault;
use crate::grid::{Grid, retain};
use crate::hints::Hints;
use crate::names::{Meaning, are_measurements};
use crate::orientation::Orientation::{self, SamplesInColumns, SamplesInRows};
use crate::text::number::Kind;

/// Moves the columns of numbers that describe the rows, such as a label of 0 and 1, to `rows`.
pub(super) fn set_apart(
    grid: &mut Grid,
    names: &mut Vec<String>,
    rows: &mut Frame,
    orientation: Orientation,
    hints: &Hints<'_>,
) -> Option<Note> {
    let keep: Vec<bool> = names.iter().map(|name| holds_values(name, orientation, hints)).collect();
    let mut unasked = Vec::new();
    for (column, name) in names.iter().enumerate().filter(|&(column, _)| !keep[column]) {
        rows.columns.push((name.clone(), grid.column(column).map(number_text).collect()));
        unasked.extend((!hints.is_wanted(name)).then(|| name.clone()));
    }
    grid.keep_columns(&keep);
    retain(names, &keep);

    let (_, noun) = orientation.row_and_column_nouns();
    let kind = orientation.samples_and_genes("columns-not-genes", "columns-not-samples").0;
    let text = format!("these columns of numbers are not {noun}s: {}", some_quoted(&unasked));
    (!unasked.is_empty()).then(|| Note::info(text).with_kind(kind))
}

fn holds_values(name: &str, orientation: Orientation, hints: &Hints<'_>) -> bool {
    match (orientation, Meaning::of(name)) {
        (_, Meaning::Unnamed) => name.is_empty(),
        (SamplesInRows, Meaning::Id | Meaning::SampleId | Meaning::PatientId) => false,
        (SamplesInRows, _) if hints.is_wanted(name) => false,
        (SamplesInRows, Meaning::SampleDetail | Meaning::Total) => hints.is_known_gene(name),
        (SamplesInRows, _) => true,
        (SamplesInColumns, Meaning::Unknown) => !hints.is_name_column(name),
        (SamplesInColumns, Meaning::Id | Meaning::GeneId | Meaning::Description) => false,
        (SamplesInColumns, meaning) => !matches!(meaning, Meaning::GeneDetail | Meaning::Total),
    }
}

/// One cell such as `Undetermined` makes a whole column text, which would silently cost a gene or
/// a sample.
pub(super) fn check_texts(rows: &Frame, hints: &Hints<'_>) -> Result<(), Fault> {
    for (name, cells) in &rows.columns {
        let is_settled = Meaning::of(name) != Meaning::Unknown
            || hints.is_wanted(name)
            || hints.is_excluded(name)
            || hints.is_name_column(name);
        let numbers: Vec<&String> =
            cells.iter().filter(|cell| Kind::of(cell) == Kind::Number).collect();
        let distinct = numbers.iter().collect::<HashSet<_>>().len();
        let words = cells.iter().filter(|cell| Kind::of(cell) == Kind::Text);
        let are_counts =
            2 * distinct > cells.len() && !cells.iter().any(|it| hints.is_in_sheet(it));
        let are_values = are_counts || (distinct > 2 && are_measurements(numbers));
        if !is_settled && are_values && words.clone().collect::<HashSet<_>>().len() <= 2 {
            let among = words.take(1).map(|word| format!(", among them {}", quoted(word)));
            return Err(Fault::Setting(format!(
                "column {} holds numbers as text{}; convert it to numbers, or leave it out with \
                 --exclude",
                quoted(name),
                among.collect::<String>()
            )));
        }
    }
    Ok(())
}
