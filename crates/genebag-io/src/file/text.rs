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
use crate::text::encoding::decoded;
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

fn open_lines(bytes: Bytes, opening: Opening<'_>) -> Result<Box<dyn LineSource>, Fault> {
    Ok(Box::new(Utf8Text(decoded(bytes.into_stream(), opening.encoding))))
}

struct Utf8Text<R>(R);

impl<R: Read + Send> LineSource for Utf8Text<R> {
    fn lines(&mut self) -> Result<Lines<'_>, Fault> {
        Ok(Lines::new(&mut self.0))
    }
}
