//! OpenDocument spreadsheets, as ODF 1.3 part 3 defines them in section 9.1.
//!
//! calamine would hold every cell, with each repeat written out, before any limit could be checked.

mod cell;
mod content;
mod rows;

use std::collections::HashSet;

use calamine::Dimensions;
use quick_xml::events::Event;
use zip::ZipArchive;

use self::content::{CONTENT, Content, attribute};
use self::rows::Rows;
use super::book::{BookFile, Cells, Tab, Workbook, damaged};
use crate::error::Fault;

struct Ods {
    archive: ZipArchive<BookFile>,
    tabs: Vec<Tab>,
}

pub(super) fn is_ods(archive: &ZipArchive<BookFile>) -> bool {
    archive.index_for_name(CONTENT).is_some()
}

pub(super) fn open(mut archive: ZipArchive<BookFile>) -> Result<Box<dyn Workbook>, Fault> {
    let tabs = tabs(Content::open(&mut archive)?)?;
    Ok(Box::new(Ods { archive, tabs }))
}

/// A table is hidden by its style, and the styles come first.
fn tabs(mut content: Content<'_>) -> Result<Vec<Tab>, Fault> {
    let (mut tabs, mut hidden_styles, mut style) = (Vec::new(), HashSet::new(), None);
    loop {
        let element = match content.next()? {
            Event::Start(element) => element,
            Event::Eof => return Ok(tabs),
            _ => continue,
        };
        match element.local_name().as_ref() {
            "style" => style = attribute(&element, "name")?,
            "table-properties" if attribute(&element, "display")?.as_deref() == Some("false") => {
                hidden_styles.extend(style.take());
            }
            "table" => {
                let style = attribute(&element, "style-name")?.unwrap_or_default();
                let name = attribute(&element, "name")?.unwrap_or_default();
                tabs.push(Tab { name, shows_cells: !hidden_styles.contains(&style) });
            }
            _ => {}
        }
    }
}

impl Ods {
    fn rows(&mut self, worksheet: &str) -> Result<Rows<'_>, Fault> {
        let mut content = Content::open(&mut self.archive)?;
        loop {
            match content.next()? {
                Event::Start(element)
                    if element.local_name().as_ref() == "table"
                        && attribute(&element, "name")?.unwrap_or_default() == worksheet =>
                {
                    return Ok(Rows::new(content));
                }
                Event::Eof => return Err(damaged("a worksheet is missing")),
                _ => {}
            }
        }
    }
}

impl Workbook for Ods {
    fn tabs(&self) -> Vec<Tab> {
        self.tabs.clone()
    }

    fn cells(&mut self, worksheet: &str) -> Result<Cells<'_>, Fault> {
        let mut rows = self.rows(worksheet)?;
        Ok(Box::new(move || rows.next_cell()))
    }

    fn merged_cells(&mut self, worksheet: &str) -> Result<Vec<Dimensions>, Fault> {
        self.rows(worksheet)?.merged_cells()
    }
}
