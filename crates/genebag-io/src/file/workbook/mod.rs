//! Workbooks of Excel and LibreOffice. One worksheet is chosen, and read by the rules for text.

mod book;
mod choice;
mod ods;
mod text;
mod xls;
mod xlsx;

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use zip::ZipArchive;

use self::book::{BookFile, Workbook, damaged};
use self::text::WorksheetText;
use super::bytes::Bytes;
use super::reader::{LineSource, Opening, Reader};
use crate::error::Fault;
use crate::format::choose;
use crate::format::name::Format;
use crate::hints::Hints;
use crate::limits;
use crate::parsed::Parsed;
use crate::text::lines::{Lines, Worksheet};

pub(super) const READER: Reader = Reader { recognises, read_matrix, open_lines };

const ZIP: &[u8] = b"PK\x03\x04";
const XLS: &[u8] = b"\xd0\xcf\x11\xe0";

fn recognises(start: &[u8]) -> bool {
    start.starts_with(ZIP) || start.starts_with(XLS)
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
    let mut worksheet = ChosenWorksheet::open(bytes, opening)?;
    let (format, parsed) = choose::read(&mut worksheet.lines()?, hints)?;
    // A worksheet may also hold a format such as GCT, which keeps its own name.
    Ok((if format == Format::Delimited { worksheet.format } else { format }, parsed))
}

fn open_lines(bytes: Bytes, opening: Opening<'_>) -> Result<Box<dyn LineSource>, Fault> {
    Ok(Box::new(ChosenWorksheet::open(bytes, opening)?))
}

struct ChosenWorksheet {
    format: Format,
    workbook: Box<dyn Workbook>,
    name: String,
    details: Worksheet,
    /// The size of the file.
    packed: u64,
}

impl ChosenWorksheet {
    fn open(mut bytes: Bytes, opening: Opening<'_>) -> Result<Self, Fault> {
        let is_xls = bytes.start()?.starts_with(XLS);
        let file = seekable(bytes)?;
        let packed = file.get_ref().metadata()?.len();
        let (format, mut workbook) =
            if is_xls { (Format::Xls, xls::open(file)?) } else { open_archive(file, packed)? };
        let mut note = None;
        let name = match opening.worksheet {
            Some(wanted) => choice::named(&*workbook, wanted)?,
            None => choice::likeliest(&mut *workbook, opening.headings, &mut note)?,
        };
        let merged = match opening.headings {
            [] => Vec::new(),
            _ => workbook.merged_cells(&name)?,
        };
        Ok(Self { format, workbook, name, details: Worksheet { note, merged }, packed })
    }
}

impl LineSource for ChosenWorksheet {
    fn lines(&mut self) -> Result<Lines<'_>, Fault> {
        let cells = self.workbook.cells(&self.name)?;
        let mut lines = Lines::new(WorksheetText::new(cells, self.packed));
        lines.worksheet = Some(std::mem::take(&mut self.details));
        Ok(lines)
    }
}

/// A workbook is not read from start to end. One that is packed, as on GEO, is unpacked into a
/// temporary file.
fn seekable(bytes: Bytes) -> Result<BookFile, Fault> {
    let mut stream = match bytes {
        Bytes::Plain(file) => return Ok(file),
        Bytes::Unpacked(stream) => stream,
    };
    let mut file = tempfile::tempfile()?;
    io::copy(&mut stream, &mut file)?;
    file.rewind()?;
    Ok(BookFile::new(file))
}

fn open_archive(file: BookFile, packed: u64) -> Result<(Format, Box<dyn Workbook>), Fault> {
    let mut archive = ZipArchive::new(file).map_err(damaged)?;
    check_swelling(&mut archive, packed)?;
    if ods::is_ods(&archive) {
        return Ok((Format::Ods, ods::open(archive)?));
    }
    let mut file = archive.into_inner();
    file.rewind()?;
    Ok((Format::Xlsx, xlsx::open(file)?))
}

/// Unpacks everything to nowhere, because calamine holds some parts whole and the sizes that an
/// archive declares may be false.
fn check_swelling(archive: &mut ZipArchive<BookFile>, packed: u64) -> Result<(), Fault> {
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
    Ok(())
}
