//! Presents a worksheet as tab-separated text, so that it is read by the same rules.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, Write};

use calamine::{Cell, DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use genebag_cohort::fold;
use genebag_core::{Note, quoted, some_quoted};

use super::Opening;
use super::lines::Lines;
use crate::error::Fault;
use crate::limits;

/// The size of an Excel worksheet.
const ROWS: u32 = 1 << 20;
const COLUMNS: u32 = 1 << 14;

type Workbook = Xlsx<BufReader<File>>;

/// What the text of a worksheet does not show.
pub(crate) struct Worksheet {
    /// Says that it was chosen among several.
    pub(super) note: Option<Note>,
    /// The merged cells of a table with headings. A matrix is not read a second time for them.
    pub(super) merged: Vec<Dimensions>,
}

pub(super) fn read<T>(
    mut file: BufReader<File>,
    opening: Opening<'_>,
    parse: impl FnOnce(&mut Lines<'_>) -> Result<T, Fault>,
) -> Result<T, Fault> {
    let packed = check_archive(&mut file)?;
    file.rewind()?;
    let mut workbook = Xlsx::new(file).map_err(damaged)?;
    let names = workbook.sheet_names();
    let mut note = None;
    let name = match opening.worksheet {
        Some(wanted) => {
            names.iter().find(|name| fold(name) == fold(wanted)).cloned().ok_or_else(|| {
                let all = some_quoted(&names);
                Fault::Setting(format!("there is no worksheet {}; it has {all}", quoted(wanted)))
            })?
        }
        None => likeliest(&mut workbook, opening.headings, &mut note)?,
    };
    let merged = match opening.headings {
        [] => Vec::new(),
        _ => workbook.merge_cells_by_sheet_name(&name).map_err(damaged)?,
    };
    let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
    let text = WorksheetText {
        next_cell: move || cells.next_cell(),
        text: Cursor::default(),
        place: (0, 0),
        last_cell: None,
        width: 0,
        ended: false,
        packed,
        unpacked: 0,
    };
    let mut lines = Lines::new(text);
    lines.worksheet = Some(Worksheet { note, merged });
    parse(&mut lines)
}

fn damaged(cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!(
        "this is not a readable .xlsx workbook ({cause}); unpack it if it is a zip archive, or \
         else save it again as .xlsx or CSV"
    ))
}

/// Unpacks everything to nowhere, because calamine holds some parts whole and the sizes that an
/// archive declares may be false. Gives the packed size.
fn check_archive(file: &mut BufReader<File>) -> Result<u64, Fault> {
    let packed = file.get_ref().metadata()?.len();
    let mut archive = zip::ZipArchive::new(file).map_err(damaged)?;
    let mut unpacked = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?;
        while let count @ 1.. =
            io::copy(&mut part.by_ref().take(1 << 20), &mut io::sink()).map_err(damaged)?
        {
            unpacked += count;
            limits::check_unpacked(packed, unpacked)?;
        }
    }
    Ok(packed)
}

/// The first visible worksheet that has one of `headings`, or else the most cells near its top.
fn likeliest(
    workbook: &mut Workbook,
    headings: &[&str],
    note: &mut Option<Note>,
) -> Result<String, Fault> {
    const CELLS_SEEN: usize = 5000;
    let headings: Vec<String> = headings.iter().map(|name| fold(name)).collect();
    // One huge shared string can stand in every cell.
    let is_heading = |text: &str| text.len() < 1000 && headings.contains(&fold(text));
    let mut ranked = Vec::new();
    for sheet in workbook.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet || sheet.visible != SheetVisible::Visible {
            continue;
        }
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        let (mut headed, mut filled, mut numbers) = (false, 0, 0);
        while filled < CELLS_SEEN
            && let Some(cell) = cells.next_cell().map_err(damaged)?
        {
            match cell.get_value() {
                DataRef::Empty => continue,
                DataRef::SharedString(text) => headed |= is_heading(text),
                DataRef::String(text) => headed |= is_heading(text),
                _ => numbers += 1,
            }
            filled += 1;
        }
        if filled > 0 {
            ranked.push(((headed, filled, 2 * numbers > filled), sheet.name));
        }
    }
    let best = ranked.iter().rev().max_by_key(|(rank, _)| rank);
    let (_, name) = best.ok_or_else(|| Fault::new("the workbook is empty"))?;
    if ranked.len() > 1 {
        let text = format!(
            "read worksheet {} out of {}; --worksheet picks another",
            quoted(name),
            some_quoted(ranked.iter().map(|(_, name)| name))
        );
        *note = Some(Note::info(text).with_kind("chosen-worksheet"));
    }
    Ok(name.clone())
}

/// Line numbers are row numbers, and no row is narrower than one above it.
struct WorksheetText<F> {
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
