//! One cell of a spreadsheet.

use calamine::DataRef;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};

use super::content::{Content, count};
use crate::error::Fault;
use crate::file::workbook::book::damaged;

pub(super) struct Cell {
    /// `Empty` until [`Self::finish`] if the cell holds text.
    pub(super) value: DataRef<'static>,
    /// In how many columns it stands.
    pub(super) repeats: u32,
    /// The rows and columns that it covers, if it is merged.
    pub(super) span: (u32, u32),
}

impl Cell {
    pub(super) fn start(element: &BytesStart<'_>) -> Result<Self, Fault> {
        let mut cell = Self { value: DataRef::Empty, repeats: 1, span: (1, 1) };
        let mut is_error = false;
        for attribute in element.attributes().with_checks(false) {
            let attribute = attribute.map_err(damaged)?;
            let text = &*attribute.value;
            match attribute.key.local_name().as_ref() {
                "value" => cell.value = DataRef::Float(text.parse().map_err(damaged)?),
                "boolean-value" => cell.value = DataRef::Bool(text.eq_ignore_ascii_case("true")),
                "date-value" => {
                    let moment = text.trim_end_matches("T00:00:00").replace('T', " ");
                    cell.value = DataRef::String(moment);
                }
                "value-type" => is_error |= text == "error",
                "number-columns-repeated" => cell.repeats = count(text)?,
                "number-rows-spanned" => cell.span.0 = count(text)?,
                "number-columns-spanned" => cell.span.1 = count(text)?,
                _ => {}
            }
        }
        // A formula that fails may be saved with the value 0, and with the error as its text.
        if is_error {
            cell.value = DataRef::Empty;
        }
        Ok(cell)
    }

    /// Reads on to the cell's end. Its text is that of its own paragraphs, and not of a comment.
    pub(super) fn finish(&mut self, content: &mut Content<'_>) -> Result<(), Fault> {
        let wants_text = self.value == DataRef::Empty;
        let (mut text, mut depth, mut in_paragraph) = (String::new(), 0_usize, false);
        loop {
            match content.next_within()? {
                Event::Start(element) => {
                    let name = element.local_name();
                    if depth == 0 {
                        in_paragraph = wants_text && name.as_ref() == "p";
                    }
                    let is_space = matches!(name.as_ref(), "p" | "s" | "tab" | "line-break");
                    if in_paragraph && is_space && !text.is_empty() {
                        text.push(' ');
                    }
                    depth += 1;
                }
                Event::End(_) if depth == 0 => break,
                Event::End(_) => {
                    depth -= 1;
                    in_paragraph &= depth > 0;
                }
                Event::Text(part) if in_paragraph => text += &part.xml10_content(),
                Event::CData(part) if in_paragraph => text += &part.xml10_content(),
                Event::GeneralRef(name) if in_paragraph => {
                    text.extend(name.resolve_char_ref().map_err(damaged)?);
                    text.extend(resolve_predefined_entity(&name.xml10_content()));
                }
                _ => {}
            }
        }
        if !text.is_empty() {
            self.value = DataRef::String(text);
        }
        Ok(())
    }
}
