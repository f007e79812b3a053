//! R's data frames, and Bioconductor's.

use genebag_core::quoted;

use super::stream::{NA, damaged};
use super::tree::{Item, Value};
use super::vector::{self, cells, ids, is_numeric, numbers};
use crate::binary::handing_over::data_frame;
use crate::error::Fault;
use crate::names::are_row_numbers;
use crate::object::frame::Frame;
use crate::object::matrix::Object;
use crate::object::values::Values;

type Column<'a> = (&'a str, Item<'a>);

pub(super) fn is_frame(item: Item<'_>) -> bool {
    item.inherits("data.frame") || item.attribute("listData").and(item.attribute("nrows")).is_some()
}

/// Whether it looks like expression values, and not like a sheet.
pub(super) fn is_mostly_numbers(frame: Item<'_>) -> bool {
    let columns = columns(frame);
    let numeric = columns.iter().filter(|&&(_, column)| is_numeric(column)).count();
    numeric > 2 && numeric > 2 * (columns.len() - numeric)
}

/// With every column as text.
pub(super) fn as_table(frame: Item<'_>) -> Result<Frame, Fault> {
    texts(frame, columns(frame))
}

pub(super) fn as_object(frame: Item<'_>) -> Result<Object, Fault> {
    if let Some((name, _)) = frame.elements().into_iter().find(|&(_, it)| is_wide(it)) {
        return Err(Fault::new(format!(
            "column {} of the data frame is itself a matrix; save that matrix, or spread it over \
             columns with do.call(data.frame, x)",
            quoted(name)
        )));
    }
    let (numeric, others): (Vec<Column<'_>>, _) =
        columns(frame).into_iter().partition(|&(_, column)| is_numeric(column));
    let first = numeric.first().map(|&(_, column)| numbers(column)).transpose()?.flatten();
    let Some(height) = first.map(|numbers| numbers.len()) else {
        return Err(Fault::new("no column of the data frame holds numbers"));
    };
    let (mut values, mut names) = (Values::for_file((height, numeric.len()), true)?, Vec::new());
    for (line, (name, column)) in numeric.into_iter().enumerate() {
        let numbers = numbers(column)?.filter(|numbers| numbers.len() == height);
        let numbers = numbers.ok_or_else(|| damaged("a data frame's columns differ in length"))?;
        values.put(line, 0, numbers.into_iter());
        names.push(vector::text(name, frame)?);
    }
    Ok(data_frame(values, names, texts(frame, others)?))
}

fn columns(frame: Item<'_>) -> Vec<Column<'_>> {
    frame.elements().into_iter().filter(|&(_, column)| !is_wide(column)).collect()
}

/// A matrix of one column, as `scale` makes, is a column like any other.
fn is_wide(column: Item<'_>) -> bool {
    let shape = column.attribute("dim").map(Item::value);
    shape.is_some_and(
        |shape| !matches!(shape, Value::Integers(it) if matches!(it[..], [_] | [_, 1])),
    )
}

fn texts(frame: Item<'_>, columns: Vec<Column<'_>>) -> Result<Frame, Fault> {
    let mut table = Frame { ids: row_names(frame)?, columns: Vec::new() };
    for (name, column) in columns {
        if let Some(cells) = cells(column)? {
            table.columns.push((vector::text(name, frame)?, cells));
        }
    }
    Ok(table)
}

/// Row names that only count the rows are no ids. R stores those as `NA` and their number.
fn row_names(frame: Item<'_>) -> Result<Option<Vec<String>>, Fault> {
    let names = frame.attribute("row.names").or(frame.attribute("rownames"));
    let is_count =
        |it: &Item<'_>| matches!(it.value(), Value::Integers(it) if it.first() == Some(&NA));
    let ids = ids(names.filter(|names| !is_count(names)))?;
    Ok(ids.filter(|ids| ids.first().is_some_and(|first| first != "1") || !are_row_numbers(ids)))
}
