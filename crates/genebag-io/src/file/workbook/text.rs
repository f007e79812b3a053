//! Presents a worksheet as tab-separated text, so that it is read by the same rules.

use std::io::{self, Cursor, Read, Write};

use calamine::DataRef;

use super::book::{COLUMNS, Cells, ROWS, damaged};
use crate::error::Fault;
use crate::limits;
use crate::text::date::date_text;

/// Line numbers are row numbers, and no row is narrower than one above it.
pub(super) struct WorksheetText<'a> {
    next_cell: Cells<'a>,
    text: Cursor<Vec<u8>>,
    /// The row and column that the text has reached.
    place: (u32, u32),
    last_cell: Option<(u32, u32)>,
    width: u32,
    ended: bool,
    packed: u64,
    unpacked: u64,
}

impl<'a> WorksheetText<'a> {
    /// `packed` is the size of the file, which limits how long the text may grow.
    pub(super) fn new(next_cell: Cells<'a>, packed: u64) -> Self {
        Self {
            next_cell,
            text: Cursor::default(),
            place: (0, 0),
            last_cell: None,
            width: 0,
            ended: false,
            packed,
            unpacked: 0,
        }
    }

    fn refill(&mut self) -> Result<(), Fault> {
        let mut text = std::mem::take(&mut self.text).into_inner();
        text.clear();
        while text.len() < 1 << 16 && !self.ended {
            match (self.next_cell)()? {
                Some(cell) if *cell.get_value() == DataRef::Empty => {}
                Some(cell) => {
                    let place = cell.get_position();
                    let in_order = self.last_cell.replace(place) < Some(place);
                    if !in_order || place.0 >= ROWS || place.1 >= COLUMNS {
                        return Err(damaged("a cell is out of order or beyond the worksheet"));
                    }
                    self.move_to(place, &mut text);
                    write_cell(cell.get_value(), &mut text)?;
                }
                None => {
                    self.move_to((self.place.0 + 1, 0), &mut text);
                    self.ended = true;
                }
            }
        }
        // Shared strings and far-flung cells swell without the archive doing so.
        self.unpacked += text.len() as u64;
        self.text = Cursor::new(text);
        limits::check_unpacked(self.packed, self.unpacked)
    }

    fn move_to(&mut self, (row, column): (u32, u32), text: &mut Vec<u8>) {
        let mut repeat = |byte: u8, count: u32| text.resize(text.len() + count as usize, byte);
        if row > self.place.0 {
            repeat(b'\t', self.width - self.place.1);
            repeat(b'\n', row - self.place.0);
            self.place = (row, 0);
        }
        repeat(b'\t', column - self.place.1);
        self.place.1 = column;
        self.width = self.width.max(column);
    }
}

impl Read for WorksheetText<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.text.position() == self.text.get_ref().len() as u64 {
            self.refill().map_err(io::Error::other)?;
        }
        self.text.read(buffer)
    }
}

fn write_cell(value: &DataRef<'_>, out: &mut Vec<u8>) -> io::Result<()> {
    let mut write_text = |text: &str| {
        write!(out, "\"{}\"", text.replace(['\t', '\n', '\r'], " ").replace('"', "\"\""))
    };
    match value {
        DataRef::SharedString(text) => write_text(text),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            write_text(text)
        }
        DataRef::Float(number) => {
            let mut buffer = zmij::Buffer::new();
            let text = buffer.format(*number);
            out.write_all(text.strip_suffix(".0").unwrap_or(text).as_bytes())
        }
        DataRef::Int(number) => write!(out, "{number}"),
        DataRef::Bool(truth) => out.write_all(if *truth { b"TRUE" } else { b"FALSE" }),
        DataRef::DateTime(moment) => out.write_all(date_text(*moment).as_bytes()),
        DataRef::Error(error) => write!(out, "{error}"),
        DataRef::Empty => Ok(()),
    }
}
