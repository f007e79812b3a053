//! Presents a worksheet as tab-separated text, so that it is read by the same rules.

use std::io::{self, Cursor, Read, Write};

use calamine::{Cell, DataRef, XlsxError};

use crate::error::Fault;
use crate::limits;

/// The size of an Excel worksheet.
const ROWS: u32 = 1 << 20;
const COLUMNS: u32 = 1 << 14;

pub(super) fn damaged(cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!(
        "this is not a readable .xlsx workbook ({cause}); unpack it if it is a zip archive, or \
         else save it again as .xlsx or CSV"
    ))
}

/// Line numbers are row numbers, and no row is narrower than one above it.
pub(super) struct WorksheetText<F> {
    next_cell: F,
    text: Cursor<Vec<u8>>,
    /// The row and column that the text has reached.
    place: (u32, u32),
    last_cell: Option<(u32, u32)>,
    width: u32,
    ended: bool,
    packed: u64,
    unpacked: u64,
}

impl<'a, F: FnMut() -> Result<Option<Cell<DataRef<'a>>>, XlsxError>> WorksheetText<F> {
    /// `packed` is the size of the file, which limits how long the text may grow.
    pub(super) fn new(next_cell: F, packed: u64) -> Self {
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
            match (self.next_cell)().map_err(damaged)? {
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

impl<'a, F: FnMut() -> Result<Option<Cell<DataRef<'a>>>, XlsxError>> Read for WorksheetText<F> {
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
        DataRef::DateTime(moment) if (0.0..3e6).contains(&moment.as_f64()) => {
            match moment.to_ymd_hms_milli() {
                (year, month, day, 0, 0, 0, _) => write!(out, "{year}-{month:02}-{day:02}"),
                (year, month, day, hour, minute, second, _) => {
                    write!(out, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
                }
            }
        }
        DataRef::DateTime(moment) => write!(out, "{}", moment.as_f64()),
        DataRef::Error(error) => write!(out, "{error}"),
        DataRef::Empty => Ok(()),
    }
}
