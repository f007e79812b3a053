use std::borrow::Cow;
use std::collections::HashSet;

use genebag_core::counted;

use super::id_style::stem;
use super::row_numbers::Heading;
use crate::error::Fault;
use crate::format::layout::{Layout, Role};
use crate::names::Meaning;
use crate::orientation::Orientation;
use crate::text::cells::{Separator, commonest};
use crate::text::line::Line;
use crate::text::number::Kind;
use crate::text::undetected::is_undetected;

/// How many of a column's first cells are numbers, and how many are text.
#[derive(Clone, Copy, Default)]
pub(super) struct CellCounts {
    numbers: u16,
    texts: u16,
    /// Cells such as `Undetermined`, which go with the numbers if there are any.
    undetected: u16,
}

impl CellCounts {
    /// A minority of text does not make an annotation: it is reported where it stands.
    pub(super) fn is_text(self) -> bool {
        self.texts > self.numbers + if self.has_numbers() { self.undetected } else { 0 }
    }

    pub(super) fn has_numbers(self) -> bool {
        self.numbers > 0
    }

    pub(super) fn is_empty(self) -> bool {
        self.texts == 0 && self.numbers == 0
    }
}

/// The columns of a table, as its header and first rows show them.
pub(super) struct Survey<'a> {
    pub(super) names: Vec<String>,
    pub(super) meanings: Vec<Meaning>,
    pub(super) cell_counts: Vec<CellCounts>,
    /// The first column that is in use.
    pub(super) first: usize,
    /// The number of the header's line.
    pub(super) line: u64,
    /// How many of the first rows hold numbers.
    pub(super) rows_of_values: usize,
    rows: &'a [Line<'a>],
    separator: Separator,
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        header: Line<'_>,
        rows: &'a [Line<'a>],
        separator: Separator,
    ) -> Result<Self, Fault> {
        // NumPy writes its header as a comment.
        let header = Line { text: header.text.strip_prefix("# ").unwrap_or(header.text), ..header };
        let mut names = separator.bounded(header.text)?;
        if rows.is_empty() {
            return Err(Fault::at(header.number, "there are no rows of values below the header"));
        }
        let header_width = separator.split(header.text).count();
        let mut cell_counts = vec![CellCounts::default(); header_width + 2];
        let mut extents = Vec::new();
        for row in rows {
            let (mut kinds, mut used) = (Vec::new(), 0);
            for cell in separator.split(row.text).take(cell_counts.len()) {
                let kind = Kind::of(&cell);
                kinds.push((kind, kind == Kind::Text && is_undetected(&cell)));
                used = if cell.is_empty() { used } else { kinds.len() };
            }
            // Rows of labels or units say nothing about the columns.
            if kinds.iter().any(|&(kind, _)| kind == Kind::Number) {
                extents.push((kinds.len(), used));
                for (counts, (kind, undetected)) in cell_counts.iter_mut().zip(kinds) {
                    counts.numbers += u16::from(kind == Kind::Number);
                    counts.texts += u16::from(kind == Kind::Text && !undetected);
                    counts.undetected += u16::from(undetected);
                }
            }
        }
        let width = commonest(extents.iter().map(|extent| extent.0)).unwrap_or(header_width);
        let usual = extents.iter().filter(|extent| extent.0 == width);
        let used = usual.map(|extent| extent.1).max().unwrap_or(0);

        // R's `write.table` leaves out the corner, and a spreadsheet then pads the other end.
        let id_first = names.first().is_some_and(|name| Meaning::of(name).is_id());
        let shifted = match (header_width < width, id_first) {
            (true, false) => true,
            (true, true) => !cell_counts[0].is_text() || cell_counts[1].is_text(),
            (false, false) => {
                !names.is_empty() && !names[0].is_empty() && !cell_counts[used.max(1) - 1].is_text()
            }
            (false, true) => false,
        };
        if used == names.len() + 1 && shifted {
            names.insert(0, String::new());
        } else if used > header_width && !cell_counts[header_width].is_text() {
            return Err(Fault::at(
                header.number,
                format!(
                    "the header has {}, but the rows below it have more; name every column, and \
                     do not use one mark for both separator and decimals",
                    counted(names.len(), "cell")
                ),
            ));
        }
        names.resize(names.len().max(used), String::new());
        cell_counts.truncate(names.len());
        let meanings: Vec<Meaning> = names.iter().map(|name| Meaning::of(name)).collect();
        let in_use =
            |column: &usize| !names[*column].is_empty() || !cell_counts[*column].is_empty();
        let first = (0..names.len()).find(in_use).unwrap_or(0);
        if names.is_empty() {
            return Err(Fault::at(header.number, "the header is empty; name the columns"));
        }
        let (line, rows_of_values) = (header.number, extents.len());
        Ok(Self { names, meanings, cell_counts, first, line, rows_of_values, rows, separator })
    }

    pub(super) fn layout(&self, orientation: Orientation, roles: Vec<Role>) -> Layout {
        Layout::new(orientation, self.separator, self.names.clone(), roles)
    }

    /// Whether there are enough rows for the file to have more.
    pub(super) fn may_go_on(&self) -> bool {
        self.rows.len() >= 12
    }

    /// A column's cell in each of the first rows.
    pub(super) fn column(&self, column: usize) -> Vec<Cow<'a, str>> {
        let cell = |row: &Line<'a>| self.separator.split(row.text).nth(column).unwrap_or_default();
        self.rows.iter().map(cell).collect()
    }

    /// Those that are not empty.
    pub(super) fn cells(&self, column: usize) -> Vec<Cow<'a, str>> {
        let mut cells = self.column(column);
        cells.retain(|cell| !cell.is_empty());
        cells
    }

    /// The first few columns that could name the rows.
    pub(super) fn id_candidates(&self) -> impl Iterator<Item = usize> {
        let could = |&column: &usize| {
            let named = self.meanings[column].is_id() || self.cell_counts[column].is_text();
            named
                || (column == self.first
                    && self.holds_distinct_integers(column)
                    && !self.is_named_like_the_next(column))
        };
        (self.first..self.names.len()).filter(could).take(12)
    }

    /// As `S1` is beside `S2`, which shows it to hold values. R's `V1` may head anything.
    pub(super) fn is_named_like_the_next(&self, column: usize) -> bool {
        let [name, next, ..] = &self.names[column..] else { return false };
        stem(name).is_some() && stem(name) == stem(next) && Heading::of(name).is_none()
    }

    /// Whether most numbers in the first rows are not whole.
    pub(super) fn is_fractional(&self) -> bool {
        let cells = self.rows.iter().flat_map(|row| self.separator.split(row.text).take(100));
        let numbers = cells.filter(|cell| Kind::of(cell) == Kind::Number);
        let (whole, others): (Vec<_>, Vec<_>) =
            numbers.partition(|cell| cell.parse::<i64>().is_ok());
        others.len() > whole.len()
    }

    /// As ids are, and as values hardly ever are over many rows.
    pub(super) fn holds_distinct_integers(&self, column: usize) -> bool {
        let mut cells = self.cells(column);
        cells.retain(|cell| Kind::of(cell) == Kind::Number);
        let mut seen = HashSet::new();
        cells.iter().all(|cell| cell.parse::<u64>().is_ok() && seen.insert(cell))
    }
}
