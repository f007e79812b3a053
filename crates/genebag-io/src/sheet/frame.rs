//! A sheet that is a data frame or a vector. Unlike a file, it may name no samples.

use std::collections::HashSet;

use genebag_core::{Note, counted};

use super::samples::Samples;
use super::table;
use crate::error::Fault;
use crate::names::RawColumns;
use crate::object::frame::Frame;
use crate::source::Source;
use crate::unknown;

/// Joined by its ids if it has any, and otherwise taken in order.
pub(super) fn columns(
    frame: Frame,
    sample_ids: &[String],
    source: &Source,
    notes: &mut Vec<Note>,
) -> Result<RawColumns, Fault> {
    frame.check_length(frame.row_count()).map_err(Fault::new)?;
    if frame.sample_ids().is_some() || names_the_samples(&frame, sample_ids) {
        check_columns(&frame, source)?;
        return table::joined(&frame.into_columns(), sample_ids, source, notes);
    }
    in_order(frame, sample_ids, source, notes)
}

fn check_columns(frame: &Frame, source: &Source) -> Result<(), Fault> {
    table::check_wanted_are_distinct(frame.columns.iter().map(|(name, _)| name), source)
}

/// Whether a column with some other name has most of the ids.
fn names_the_samples(frame: &Frame, sample_ids: &[String]) -> bool {
    let samples = Samples::new(sample_ids);
    let has_most = |(_, cells): &(String, Vec<String>)| {
        let found: HashSet<&String> = cells.iter().filter(|cell| samples.has(cell)).collect();
        2 * found.len() > cells.len().min(sample_ids.len())
    };
    frame.columns.len() > 1 && frame.columns.iter().any(has_most)
}

pub(super) fn in_order(
    frame: Frame,
    sample_ids: &[String],
    source: &Source,
    notes: &mut Vec<Note>,
) -> Result<RawColumns, Fault> {
    check_columns(&frame, source)?;
    let is_vector = frame.columns.len() == 1;
    if frame.row_count() != sample_ids.len() {
        return Err(Fault::Setting(format!(
            "it has {}, but {} has {}; give one for each sample, in order, or set --samples-in if \
             those are the genes",
            counted(frame.row_count(), if is_vector { "value" } else { "row" }),
            source.matrices_in_words(),
            counted(sample_ids.len(), "sample")
        )));
    }
    frame.check_length(sample_ids.len()).map_err(Fault::new)?;
    if !is_vector {
        let text = "the sheet's rows are taken in the order of the samples, for want of shared ids";
        notes.push(Note::info(text).with_kind("sheet-in-order"));
    }
    let mut columns = frame.columns;
    columns.iter_mut().for_each(|(_, cells)| unknown::clear(cells));
    Ok(columns)
}
