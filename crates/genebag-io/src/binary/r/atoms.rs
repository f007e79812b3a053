//! The items that have no parts: numbers, texts and names.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::builder::Builder;
use super::codes::{self, Flags};
use super::stream::{Stream, damaged};
use super::tree::{Id, Value};
use crate::error::Fault;

pub(super) struct Atoms<'a> {
    pub(super) stream: &'a mut Stream,
    pub(super) builder: &'a mut Builder,
    /// That of text without a mark of its own.
    pub(super) encoding: &'static Encoding,
}

impl Atoms<'_> {
    pub(super) fn read(&mut self, flags: Flags, id: Id) -> Result<Value, Fault> {
        match flags.kind() {
            codes::LOGICALS | codes::INTEGERS | codes::DOUBLES => self.numbers(flags.kind(), id),
            codes::SYMBOL => self.text().map(Value::Symbol),
            codes::TEXT => self.text_with(flags).map(Value::Symbol),
            codes::TEXTS => self.texts().map(Value::Texts),
            codes::SPECIAL | codes::BUILTIN => {
                self.text_with(flags).map(|_| Value::Other("function"))
            }
            codes::NAMESPACE | codes::PACKAGE | codes::PERSISTENT => {
                self.stream.integer()?;
                self.texts().map(|_| Value::Other("environment"))
            }
            codes::RAW => {
                let length = self.stream.length()?;
                self.stream.skip(length, 1).map(|()| Value::Other("raw"))
            }
            codes::COMPLEX => {
                let halves = self.stream.length()?.saturating_mul(2);
                self.stream.skip(halves, size_of::<f64>()).map(|()| Value::Other("complex"))
            }
            _ => Err(damaged("an object is of no known type")),
        }
    }

    fn numbers(&mut self, kind: i32, id: Id) -> Result<Value, Fault> {
        let length = self.stream.length()?;
        let size = if kind == codes::DOUBLES { size_of::<f64>() } else { size_of::<i32>() };
        if !self.builder.keeps(id, length) {
            return self.stream.skip(length, size).map(|()| Value::Skipped);
        }
        self.builder.charge(length, size)?;
        Ok(match kind {
            codes::DOUBLES => Value::Doubles(self.stream.doubles(length)?.into()),
            codes::INTEGERS => Value::Integers(self.stream.integers(length)?),
            _ => Value::Logicals(self.stream.integers(length)?),
        })
    }

    fn texts(&mut self) -> Result<Vec<String>, Fault> {
        (0..self.stream.length()?).map(|_| self.text()).collect()
    }

    fn text(&mut self) -> Result<String, Fault> {
        let flags = Flags(self.stream.integer()?);
        if flags.kind() != codes::TEXT {
            return Err(damaged("a text is of another type"));
        }
        self.text_with(flags)
    }

    /// Bytes that the encoding lacks become U+FFFD, which is an error only where the text is used.
    fn text_with(&mut self, flags: Flags) -> Result<String, Fault> {
        self.builder.charge_growing(size_of::<String>())?;
        let length = match self.stream.integer()? {
            -1 => return Ok(String::new()),
            length => usize::try_from(length).map_err(|_| damaged("a length is negative"))?,
        };
        self.builder.charge(2, length + size_of::<String>())?;
        // R reads its mark `latin1` as Windows does.
        let marked = flags.is_utf8().then_some(UTF_8).or(flags.is_latin1().then_some(WINDOWS_1252));
        let bytes = self.stream.text(length)?;
        Ok(marked.unwrap_or(self.encoding).decode_without_bom_handling(&bytes).0.into_owned())
    }
}
