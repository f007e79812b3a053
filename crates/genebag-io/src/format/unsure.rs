//! Columns whose first rows do not show whether they hold values or text.

use std::collections::BTreeMap;

use crate::error::Fault;
use crate::grid::Grid;
use crate::limits::{Memory, TEXT_BYTES};
use crate::names::RawColumns;

/// A cell of text in such a column.
pub(super) struct Word {
    pub(super) row: usize,
    /// The place among the columns of values.
    pub(super) column: usize,
    pub(super) text: String,
}

/// Which columns of values stay. `strays` has the first fault of each unsure column with text,
/// which stands if the column also holds numbers other than the `undetected` one.
pub(super) fn columns_of_values(
    grid: &Grid,
    strays: BTreeMap<usize, Fault>,
    undetected: Option<f64>,
    is_dropped_later: impl Fn(usize) -> bool,
) -> Result<Vec<bool>, Fault> {
    let mut keep = vec![true; grid.column_count()];
    let mut left = keep.len();
    for (column, fault) in strays {
        if is_dropped_later(column) {
            continue;
        }
        keep[column] = false;
        left -= 1;
        let is_number = |value: f64| !value.is_nan() && Some(value) != undetected;
        if left == 0 || grid.column(column).any(is_number) {
            return Err(fault);
        }
    }
    Ok(keep)
}

/// The columns that are not kept as values, each with a cell for every one of `rows` rows.
pub(super) fn columns_of_text(
    words: Vec<Word>,
    names: &[String],
    keep: &[bool],
    rows: usize,
) -> Result<RawColumns, Fault> {
    let count = keep.iter().filter(|&&keep| !keep).count();
    Memory::default().check(count as u64 * rows as u64 * TEXT_BYTES)?;
    let mut columns: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    for Word { row, column, text } in words {
        if !keep[column] && row < rows {
            columns.entry(column).or_insert_with(|| vec![String::new(); rows])[row] = text;
        }
    }
    Ok(columns.into_iter().map(|(column, cells)| (names[column].clone(), cells)).collect())
}
