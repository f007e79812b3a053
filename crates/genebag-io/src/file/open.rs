//! The one place where a file is opened and its reader is picked.

use std::path::Path;

use genebag_cohort::Error;

use super::bytes::Bytes;
use super::reader::{Opening, Reader};
use super::{foreign, text, workbook};
use crate::binary;
use crate::error::Fault;
use crate::format::name::Format;
use crate::hints::Hints;
use crate::object::parsing;
use crate::parsed::Parsed;
use crate::text::lines::Lines;

/// Reads a file of expression values.
pub(crate) fn read_matrix(
    path: &Path,
    opening: Opening<'_>,
    hints: &Hints<'_>,
) -> Result<(Format, Parsed), Error> {
    let read = || {
        if let Some((object, holdings)) = opening.held.and_then(|held| held.take_matrix(path)) {
            return Ok((Format::Memory, parsing::parse(object, holdings, hints)?));
        }
        let (reader, bytes) = open(path)?;
        (reader.read_matrix)(bytes, opening, hints)
    };
    read().map_err(|fault| fault.in_file(path))
}

/// Hands the lines of a sample sheet or a list to `parse`.
pub(crate) fn read_lines<T>(
    path: &Path,
    opening: Opening<'_>,
    parse: impl FnOnce(&mut Lines<'_>) -> Result<T, Fault>,
) -> Result<T, Error> {
    let read = || {
        if let Some(table) = opening.held.and_then(|held| held.table(path)) {
            return parse(&mut Lines::new(table.to_text().as_bytes()));
        }
        let (reader, bytes) = open(path)?;
        let mut file = (reader.open_lines)(bytes, opening)?;
        parse(&mut file.lines()?)
    };
    read().map_err(|fault| fault.in_file(path))
}

/// Whether this is a folder or a saved object, whose values cannot be read as lines. A pipe is not
/// looked into, because it can be read just once.
pub(crate) fn has_no_lines(path: &Path) -> bool {
    let is_object = |mut bytes: Bytes| {
        let is_of = |start| binary::readers::READERS.iter().any(|it| (it.recognises)(start));
        bytes.start().is_ok_and(is_of)
    };
    path.is_dir() || (path.is_file() && Bytes::open(path).is_ok_and(is_object))
}

fn open(path: &Path) -> Result<(&'static Reader, Bytes), Fault> {
    let mut bytes = Bytes::open(path)?;
    let start = bytes.start()?;
    // Text has no mark of its own, so it comes last.
    for reader in binary::readers::READERS.iter().chain(&[workbook::READER, text::READER]) {
        if (reader.recognises)(start) {
            return Ok((reader, bytes));
        }
    }
    let what = foreign::describe(start).unwrap_or("not a kind of file that can be read");
    Err(Fault::new(format!("this is {what}")))
}
