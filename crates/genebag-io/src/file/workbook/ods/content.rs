//! The XML that holds a spreadsheet's cells.

use std::io::{BufRead, BufReader};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use crate::error::Fault;
use crate::file::workbook::book::{BookFile, damaged};

pub(super) const CONTENT: &str = "content.xml";

pub(super) struct Content<'a> {
    reader: Reader<Box<dyn BufRead + Send + 'a>>,
    buffer: Vec<u8>,
}

impl<'a> Content<'a> {
    pub(super) fn open(archive: &'a mut ZipArchive<BookFile>) -> Result<Self, Fault> {
        let part = BufReader::with_capacity(1 << 16, archive.by_name(CONTENT).map_err(damaged)?);
        let mut reader = Reader::from_reader(Box::new(part) as Box<dyn BufRead + Send>);
        reader.config_mut().expand_empty_elements = true;
        Ok(Self { reader, buffer: Vec::new() })
    }

    pub(super) fn next(&mut self) -> Result<Event<'_>, Fault> {
        self.buffer.clear();
        self.reader.read_event_into(&mut self.buffer).map_err(damaged)
    }

    /// For the inside of an element, where the file must not end.
    pub(super) fn next_within(&mut self) -> Result<Event<'_>, Fault> {
        match self.next()? {
            Event::Eof => Err(damaged("it ends within a table")),
            event => Ok(event),
        }
    }
}

/// By its name without the prefix.
pub(super) fn attribute(element: &BytesStart<'_>, name: &str) -> Result<Option<String>, Fault> {
    for attribute in element.attributes().with_checks(false) {
        let attribute = attribute.map_err(damaged)?;
        if attribute.key.local_name().as_ref() == name {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?;
            return Ok(Some(value.into_owned()));
        }
    }
    Ok(None)
}

/// A number of repeats, rows or spaces.
pub(super) fn count(text: &str) -> Result<u32, Fault> {
    text.parse().map_err(|_| damaged("a count is no whole number"))
}
