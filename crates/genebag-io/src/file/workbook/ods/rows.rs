//! The rows of one table. A row or a cell that repeats is stored once.

use calamine::{DataRef, Dimensions};
use quick_xml::events::Event;

use super::cell::Cell;
use super::content::{Content, attribute, count};
use crate::error::Fault;
use crate::file::workbook::book::{COLUMNS, NextCell, damaged};
use crate::limits::too_many;

pub(super) struct Rows<'a> {
    content: Content<'a>,
    /// The filled cells of the present row, each with a column and its place in `values`.
    filled: Vec<(u32, usize)>,
    values: Vec<DataRef<'static>>,
    /// The rows that it still stands for.
    rows: std::ops::Range<u32>,
    /// How many of `filled` were given for the first of those.
    given: usize,
    merged: Vec<Dimensions>,
}

impl<'a> Rows<'a> {
    /// `content` is at the start of a table.
    pub(super) fn new(content: Content<'a>) -> Self {
        let (filled, values, merged) = Default::default();
        Self { content, filled, values, rows: 0..0, given: 0, merged }
    }

    pub(super) fn next_cell(&mut self) -> NextCell<'static> {
        while self.filled.is_empty() || self.rows.is_empty() {
            if !self.read_row()? {
                return Ok(None);
            }
        }
        let (column, value) = self.filled[self.given];
        let cell = calamine::Cell::new((self.rows.start, column), self.values[value].clone());
        self.given = (self.given + 1) % self.filled.len();
        self.rows.start += u32::from(self.given == 0);
        Ok(Some(cell))
    }

    pub(super) fn merged_cells(mut self) -> Result<Vec<Dimensions>, Fault> {
        while self.read_row()? {}
        Ok(self.merged)
    }

    /// Whether the table had another.
    fn read_row(&mut self) -> Result<bool, Fault> {
        let repeats = loop {
            match self.content.next_within()? {
                Event::Start(element) if element.local_name().as_ref() == "table-row" => {
                    let repeats = attribute(&element, "number-rows-repeated")?;
                    break repeats.as_deref().map_or(Ok(1), count)?;
                }
                Event::End(element) if element.local_name().as_ref() == "table" => {
                    return Ok(false);
                }
                _ => {}
            }
        };
        let end = self.rows.end.checked_add(repeats).ok_or_else(|| damaged("too many rows"))?;
        self.rows = self.rows.end..end;
        self.filled.clear();
        self.values.clear();

        let mut column = 0_u32;
        loop {
            let mut cell = match self.content.next_within()? {
                Event::Start(element) => Cell::start(&element)?,
                Event::End(_) => return Ok(true),
                _ => continue,
            };
            cell.finish(&mut self.content)?;
            let next = column.saturating_add(cell.repeats);
            if cell.value != DataRef::Empty {
                self.keep(cell, column..next)?;
            }
            column = next;
        }
    }

    fn keep(&mut self, cell: Cell, columns: std::ops::Range<u32>) -> Result<(), Fault> {
        if columns.end > COLUMNS {
            return Err(too_many(COLUMNS, "columns in a worksheet"));
        }
        if cell.span != (1, 1) {
            let last = |first: u32, span: u32| first.saturating_add(span.saturating_sub(1));
            let start = (self.rows.start, columns.start);
            let end = (last(start.0, cell.span.0), last(start.1, cell.span.1).min(COLUMNS));
            self.merged.push(Dimensions { start, end });
        }
        self.filled.extend(columns.map(|column| (column, self.values.len())));
        self.values.push(cell.value);
        Ok(())
    }
}
