//! Excel workbooks (.xlsx). One worksheet is chosen, and read by the rules for text.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};
use std::path::Path;

use calamine::{DataRef, Reader as _, SheetType, SheetVisible, Xlsx};
use genebag_cohort::fold;
use genebag_core::{Note, quoted, some_quoted};

use super::bytes::Bytes;
use super::foreign::{PACKED_ZIP, ZIP};
use super::reader::{LineSource, Opening, Reader};
use super::worksheet_text::{WorksheetText, damaged};
use crate::error::Fault;
use crate::format::choose;
use crate::format::name::Format;
use crate::hints::Hints;
use crate::limits;
use crate::parsed::Parsed;
use crate::text::lines::{Lines, Worksheet};

pub(super) const READER: Reader = Reader { recognises, read_matrix, open_lines };

type Workbook = Xlsx<BufReader<File>>;

fn recognises(start: &[u8]) -> bool {
    start.starts_with(ZIP)
}

/// Looks only at regular files, because a pipe can be read just once.
pub(crate) fn is_workbook(path: &Path) -> bool {
    let mut start = [0; ZIP.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && recognises(&start)
}

fn read_matrix(
    bytes: Bytes,
    opening: Opening<'_>,
    hints: &Hints<'_>,
) -> Result<(Format, Parsed), Fault> {
    let mut worksheet = open_lines(bytes, opening)?;
    let (format, parsed) = choose::read(&mut worksheet.lines()?, hints)?;
    // A worksheet may also hold a format such as GCT, which keeps its own name.
    Ok((if format == Format::Delimited { Format::Xlsx } else { format }, parsed))
}

fn open_lines(bytes: Bytes, opening: Opening<'_>) -> Result<Box<dyn LineSource>, Fault> {
    // A zip archive is read from its end, which a stream does not allow.
    let Bytes::Plain(mut file) = bytes else {
        return Err(Fault::new(format!("this is {PACKED_ZIP}")));
    };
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
    let details = Worksheet { note, merged };
    Ok(Box::new(ChosenWorksheet { workbook, name, details, packed }))
}

struct ChosenWorksheet {
    workbook: Workbook,
    name: String,
    details: Worksheet,
    /// The size of the file.
    packed: u64,
}

impl LineSource for ChosenWorksheet {
    fn lines(&mut self) -> Result<Lines<'_>, Fault> {
        let mut cells = self.workbook.worksheet_cells_reader(&self.name).map_err(damaged)?;
        let mut lines = Lines::new(WorksheetText::new(move || cells.next_cell(), self.packed));
        lines.worksheet = Some(std::mem::take(&mut self.details));
        Ok(lines)
    }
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
