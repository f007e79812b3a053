//! Tells the formats that are made of lines apart.

use memchr::memchr_iter;

use super::name::Format;
use super::{arff, cls, delimited, gct, libsvm, orange, res, series_matrix, soft};
use crate::error::Fault;
use crate::hints::Hints;
use crate::limits::{Memory, TEXT_BYTES};
use crate::parsed::Parsed;
use crate::text::line::Line;
use crate::text::lines::Lines;

type Recognises = fn(&[Line<'_>]) -> bool;
type Reads = fn(&mut Lines<'_>, &Hints<'_>) -> Result<Parsed, Fault>;

/// In the order in which they are tried. What is none of these is a plain table.
const FORMATS: [(Format, Recognises, Reads); 7] = [
    (Format::Gct, gct::recognises, gct::read),
    (Format::Res, res::recognises, res::read),
    (Format::SeriesMatrix, series_matrix::recognises, series_matrix::read),
    (Format::Soft, soft::recognises, soft::read),
    (Format::Arff, arff::recognises, arff::read),
    (Format::Orange, orange::recognises, orange::read),
    (Format::Libsvm, libsvm::recognises, libsvm::read),
];

/// Reads a matrix in the format that was asked for, or in the one that its first lines show.
pub(crate) fn read(lines: &mut Lines<'_>, hints: &Hints<'_>) -> Result<(Format, Parsed), Fault> {
    let head = lines.head()?;
    if head.is_empty() {
        return Err(Fault::new("the file is empty"));
    }
    check_room_for_header(&head)?;
    if hints.format.is_none() && cls::recognises(&head) {
        return Err(Fault::new(
            "this is a CLS file, which holds only labels; pass it to --samples",
        ));
    }
    let (format, read) = format_of(&head, hints.format);
    let mut parsed = read(lines, hints)?;
    parsed.notes.splice(..0, lines.take_notes());
    Ok((format, parsed))
}

/// Whether the first lines show a format other than a plain table.
pub(crate) fn is_declared(head: &[Line<'_>]) -> bool {
    format_of(head, None).0 != Format::Delimited
}

fn format_of(head: &[Line<'_>], chosen: Option<Format>) -> (Format, Reads) {
    for (format, recognises, read) in FORMATS {
        if chosen == Some(format) || (chosen.is_none() && recognises(head)) {
            return (format, read);
        }
    }
    (Format::Delimited, delimited::read)
}

/// Finding the header makes a text of each of its cells.
fn check_room_for_header(head: &[Line<'_>]) -> Result<(), Fault> {
    const LONG_LINE: usize = 128 << 10;
    let mut most_cells = 0;
    for line in head.iter().filter(|line| line.text.len() > LONG_LINE) {
        for &separator in b"\t,; " {
            most_cells = most_cells.max(memchr_iter(separator, line.text.as_bytes()).count());
        }
    }
    Memory::default().check(most_cells as u64 * TEXT_BYTES)
}
