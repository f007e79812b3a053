//! From the rows of a sheet to columns in the order of the matrix.

use genebag_cohort::{DEFAULT_LABEL, check_distinct_columns, fold};
use genebag_core::{Note, quoted, some_quoted};

use super::samples::Samples;
use super::{join, merge};
use crate::error::Fault;
use crate::names::{Meaning, RawColumns};
use crate::source::Source;
use crate::text::rows::Rows;

pub(super) fn columns(
    mut rows: Rows,
    sample_ids: &[String],
    source: &Source,
    notes: &mut Vec<Note>,
) -> Result<RawColumns, Fault> {
    let samples = Samples::new(sample_ids);
    let header = take_header(&mut rows, &samples, source, notes)?;
    let column = |index: usize| rows.iter().map(|row| row.cell(index).to_owned()).collect();
    let columns: RawColumns = header.into_iter().zip((0..).map(column)).collect();
    joined(&columns, sample_ids, source, notes)
}

/// The `columns` with a cell for each sample, which the one that has the ids finds.
pub(super) fn joined(
    columns: &RawColumns,
    sample_ids: &[String],
    source: &Source,
    notes: &mut Vec<Note>,
) -> Result<RawColumns, Fault> {
    let label = source.label.as_deref().unwrap_or(DEFAULT_LABEL);
    let Some(index) = Samples::new(sample_ids).id_column(columns, label) else {
        return Err(no_common_id(columns, sample_ids, source));
    };
    let (name, ids) = &columns[index];
    if fold(name) == fold(label) {
        return Err(Fault::Setting(ids_as_label(name)));
    }
    // A model's new samples are not split.
    let may_be_parted = source.roles().group.is_none() && source.known_genes.is_empty();
    let places = join::pair(sample_ids, ids, may_be_parted, notes);
    let used: Vec<String> =
        source.named_columns().chain(source.compared_columns()).chain([label]).map(fold).collect();
    let is_used = |name: &str| used.contains(&fold(name));
    merge::arrange(columns, sample_ids, &places, is_used, notes).map_err(Fault::new)
}

fn take_header(
    rows: &mut Rows,
    samples: &Samples,
    source: &Source,
    notes: &mut Vec<Note>,
) -> Result<Vec<String>, Fault> {
    let wanted: Vec<&str> = source.wanted_columns().collect();
    let is_wanted = |name: &String| wanted.iter().any(|own| fold(own) == fold(name));

    let first = rows.iter().position(|row| row.cells.iter().any(|cell| samples.has(cell)));
    let named = rows.iter().position(|row| row.cells.iter().any(is_wanted));
    let header = match (first, named) {
        (Some(0), None) if rows.iter().all(|row| row.cells.len() <= 2) => {
            let text = "the sheet has no header; it is read as sample id, then label";
            notes.push(Note::info(text).with_kind("sheet-without-header"));
            vec!["sample".into(), DEFAULT_LABEL.into()]
        }
        (Some(0), None) => {
            let problem = "this names samples where the header should be; the sheet needs a row \
                           of column names, then a row for each sample";
            return Err(Fault::at(rows[0].number, problem));
        }
        // A number in a title can pass for a sample's id.
        (Some(first), Some(named)) => rows.take_header(first.max(named + 1), &wanted)?,
        _ => rows.take_header(first.unwrap_or(rows.len()), &wanted)?,
    };
    check_wanted_are_distinct(header.iter(), source)?;
    Ok(header)
}

pub(super) fn check_wanted_are_distinct<'a>(
    names: impl Iterator<Item = &'a String>,
    source: &Source,
) -> Result<(), Fault> {
    let wanted: Vec<String> = source.wanted_columns().map(fold).collect();
    let keyed = Vec::from_iter(names.map(|name| fold(name)).filter(|name| wanted.contains(name)));
    check_distinct_columns(&keyed).map_err(Fault::new)
}

fn no_common_id(columns: &RawColumns, sample_ids: &[String], source: &Source) -> Fault {
    let likely = columns.iter().find(|(name, _)| Meaning::of(name).is_id()).or(columns.first());
    Fault::new(format!(
        "none of its ids is a sample of {}: the sheet has {}, the matrix has {}; give the sheet a \
         column of the same ids, or set --samples-in if those are genes",
        source.matrices_in_words(),
        some_quoted(likely.into_iter().flat_map(|(_, cells)| cells)),
        some_quoted(sample_ids)
    ))
}

/// Says that the column of ids was asked for as the label.
pub(crate) fn ids_as_label(column: &str) -> String {
    format!(
        "column {} holds the ids of the samples, not their classes; name the column of classes \
         with --label",
        quoted(column)
    )
}
