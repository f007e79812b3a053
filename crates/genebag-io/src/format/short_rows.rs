//! Rows that end before the header does, because their writer leaves out trailing empty cells.

use genebag_core::{Note, counted};

use super::layout::{Layout, Role};
use crate::error::Fault;
use crate::grid::Grid;

/// A row that has all the values which are sure to be such.
pub(super) struct ShortRow {
    pub(super) line: u64,
    pub(super) cells: usize,
    /// How many of its cells are in columns of values.
    pub(super) values: usize,
    pub(super) has_line_end: bool,
}

/// Refuses short rows that more likely come from damage. Otherwise it gives the number of columns
/// of values that every row has; the others hold no number.
pub(super) fn settle(
    rows: &[ShortRow],
    layout: &Layout,
    grid: &Grid,
    notes: &mut Vec<Note>,
) -> Result<usize, Fault> {
    let Some(shortest) = rows.iter().min_by_key(|row| row.cells) else {
        return Ok(grid.column_count());
    };
    let lacks_values = (shortest.values..grid.column_count())
        .any(|column| grid.column(column).any(|value| !value.is_nan()));
    let is_cut_off = rows.len() == 1 && !shortest.has_line_end;
    // Any of the header's names may then be the one too many.
    let all_end_alike = rows.len() >= grid.row_count()
        && rows.iter().all(|row| row.cells == layout.fewest_cells())
        && layout.roles[shortest.cells] == Role::Unsure;
    if lacks_values || is_cut_off || all_end_alike {
        return Err(layout.wrong_width(shortest.line, shortest.cells));
    }
    let text = format!(
        "the last cells of text are taken to be empty in {} shorter than the header, as on line {}",
        counted(rows.len(), "row"),
        rows[0].line
    );
    notes.push(Note::info(text).with_kind("short-rows"));
    Ok(shortest.values)
}
