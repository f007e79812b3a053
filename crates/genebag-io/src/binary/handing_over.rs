//! Hands what a saved object holds to the code that reads every other file.

use crate::error::Fault;
use crate::file::reader::LineSource;
use crate::hints::Hints;
use crate::holdings::Holdings;
use crate::object::frame::Frame;
use crate::object::matrix::{Container, Object};
use crate::object::parsing;
use crate::object::values::Values;
use crate::orientation::Orientation::{SamplesInColumns, SamplesInRows};
use crate::parsed::{Parsed, numbered_samples_note};
use crate::table::Table;
use crate::text::lines::Lines;

pub(super) fn as_matrix(
    object: Object,
    holdings: Holdings,
    hints: &Hints<'_>,
) -> Result<Parsed, Fault> {
    let mut parsed = parsing::parse(object, Some(holdings), hints)?;
    parsed.notes.extend(parsed.lacks_sample_ids.then(numbered_samples_note));
    Ok(parsed)
}

/// `texts` are its other columns. A saved table follows no language's habit, so unless its names
/// show more, the samples are the fewer.
pub(super) fn data_frame(values: Values, names: Vec<String>, texts: Frame) -> Object {
    let (height, width) = values.shape();
    let usual = if height < width { SamplesInRows } else { SamplesInColumns };
    let columns = Frame { ids: Some(names), columns: Vec::new() };
    Object { values, rows: texts, columns, container: Container::DataFrame, usual }
}

/// For a sample sheet, a gene map or a list.
pub(super) fn as_lines(table: Frame) -> Result<Box<dyn LineSource>, Fault> {
    table.check_length(table.row_count()).map_err(Fault::new)?;
    Ok(Box::new(table.to_text()))
}

impl LineSource for Table {
    fn lines(&mut self) -> Result<Lines<'_>, Fault> {
        Ok(Lines::new(self.as_bytes()))
    }
}
