//! Text in any encoding. Its first lines then tell its format.

use std::io::Read;

use super::bytes::Bytes;
use super::foreign;
use super::reader::{LineSource, Opening, Reader};
use crate::error::Fault;
use crate::format::choose;
use crate::format::name::Format;
use crate::hints::Hints;
use crate::parsed::Parsed;
use crate::text::encoding::Decoding;
use crate::text::lines::Lines;

pub(super) const READER: Reader = Reader { recognises, read_matrix, open_lines };

fn recognises(start: &[u8]) -> bool {
    foreign::describe(start).is_none()
}

fn read_matrix(
    bytes: Bytes,
    opening: Opening<'_>,
    hints: &Hints<'_>,
) -> Result<(Format, Parsed), Fault> {
    let mut file = open_lines(bytes, opening)?;
    choose::read(&mut file.lines()?, hints)
}

fn open_lines(mut bytes: Bytes, opening: Opening<'_>) -> Result<Box<dyn LineSource>, Fault> {
    let decoding = opening.decoding.of_file(bytes.start()?);
    Ok(Box::new(Utf8Text { reader: decoding.reader(bytes.into_stream()), decoding }))
}

struct Utf8Text<R> {
    reader: R,
    decoding: Decoding,
}

impl<R: Read + Send> LineSource for Utf8Text<R> {
    fn lines(&mut self) -> Result<Lines<'_>, Fault> {
        let mut lines = Lines::new(&mut self.reader);
        lines.decoding = self.decoding;
        Ok(lines)
    }
}
