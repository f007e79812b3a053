//! The file that describes the samples.

mod barcodes;
mod frame;
mod join;
mod merge;
mod samples;
mod table;

use std::path::{Path, PathBuf};

use genebag_cohort::{DEFAULT_LABEL, Error, fold};
use genebag_core::{Note, counted};

pub(crate) use self::table::ids_as_label;
use crate::error::Fault;
use crate::file::reader::Opening;
use crate::file::{open, workbook};
use crate::format::cls;
use crate::names::{Meaning, RawColumns};
use crate::object::frame::{Frame, are_ids};
use crate::parsed::Parsed;
use crate::source::Source;
use crate::text::lines::Lines;
use crate::text::rows::Rows;

/// A file that describes the samples. Its header and its column of ids are found only once the
/// matrix's sample ids are known.
pub(crate) struct Sheet {
    path: PathBuf,
    body: Body,
    notes: Vec<Note>,
}

enum Body {
    /// A CLS file's classes, in the matrix's order.
    Classes(Vec<String>),
    Table(Rows),
    Frame(Frame),
    /// For a matrix without ids, which nothing can be joined to.
    InOrder(Frame),
}

impl Sheet {
    /// A matrix that has worksheets keeps the one that `opening` names to itself.
    pub(crate) fn read(path: &Path, opening: Opening<'_>, source: &Source) -> Result<Self, Error> {
        if let Some(frame) = source.held.table(path) {
            let body = Body::Frame(frame.clone());
            return Ok(Self { path: path.to_owned(), body, notes: Vec::new() });
        }
        let headings: Vec<&str> = source.wanted_columns().collect();
        let opening = Opening {
            worksheet: opening.worksheet.filter(|_| !workbook::is_workbook(&source.matrix)),
            headings: &headings,
            ..opening
        };
        open::read_lines(path, opening, |lines| {
            let mut notes = lines.take_notes();
            let body = if cls::recognises(&lines.head()?) {
                Body::Classes(cls::read(lines, &mut notes)?)
            } else {
                fill_up_group_row(lines, &headings)?;
                Body::Table(Rows::read(lines)?)
            };
            Ok(Self { path: path.to_owned(), body, notes })
        })
    }

    /// The number of samples, if the sheet must have a row for each.
    pub(crate) fn label_count(&self) -> Option<usize> {
        match &self.body {
            Body::Classes(classes) => Some(classes.len()),
            Body::Frame(frame) if frame.sample_ids().is_none() => Some(frame.row_count()),
            _ => None,
        }
    }

    pub(crate) fn possible_ids(&self) -> impl Iterator<Item = &str> {
        let lists: Vec<&Vec<String>> = match &self.body {
            Body::Classes(_) | Body::InOrder(_) => Vec::new(),
            Body::Table(rows) => rows.iter().map(|row| &row.cells).collect(),
            Body::Frame(it) => it.ids.iter().chain(it.columns.iter().map(|it| &it.1)).collect(),
        };
        let cells = lists.into_iter().flatten().map(String::as_str);
        cells.filter(|cell| Meaning::of(cell) == Meaning::Unknown)
    }

    /// A matrix without ids takes a data frame's rows in order, and with them any ids that it has.
    pub(crate) fn lend_ids(&mut self, parsed: &mut Parsed) {
        let Body::Frame(frame) = &mut self.body else { return };
        if !parsed.lacks_sample_ids {
            return;
        }
        let suit = |ids: &&Vec<String>| ids.len() == parsed.sample_ids.len() && are_ids(ids);
        if let Some(ids) = frame.sample_ids().filter(suit) {
            parsed.sample_ids.clone_from(ids);
        }
        self.body = Body::InOrder(std::mem::take(frame));
    }

    /// The sheet's columns, with a cell for each of `samples`, which is empty where it is missing.
    pub(crate) fn join(
        mut self,
        samples: &[String],
        source: &Source,
        notes: &mut Vec<Note>,
    ) -> Result<RawColumns, Error> {
        notes.append(&mut self.notes);
        let joined = match self.body {
            Body::Table(rows) => table::columns(rows, samples, source, notes),
            Body::Frame(frame) => frame::columns(frame, samples, source, notes),
            Body::InOrder(frame) => frame::in_order(frame, samples, source, notes),
            Body::Classes(classes) if classes.len() == samples.len() => {
                Ok(vec![(DEFAULT_LABEL.into(), classes)])
            }
            Body::Classes(classes) => Err(Fault::new(format!(
                "it has {}, but {} has {}; a CLS file needs one label for each sample, in order",
                counted(classes.len(), "label"),
                source.matrices_in_words(),
                counted(samples.len(), "sample")
            ))),
        };
        joined.map_err(|fault| fault.in_file(&self.path))
    }
}

/// A row of group names above the header often ends early. It must not pass for a header that is
/// one cell short, as R writes it.
fn fill_up_group_row(lines: &mut Lines<'_>, headings: &[&str]) -> Result<(), Fault> {
    let separator = lines.separator()?;
    let [top, next, ..] = lines.head()?[..] else { return Ok(()) };
    let (top, next) = (separator.bounded(top.text)?, separator.bounded(next.text)?);
    let is_heading = |cell: &String| headings.iter().any(|name| fold(name) == fold(cell));
    let has_gaps = top.iter().skip(1).any(String::is_empty);
    let names_ids = next.first().is_some_and(|cell| Meaning::of(cell).is_id());
    if top.len() < next.len() && (has_gaps || names_ids || next.iter().any(is_heading)) {
        lines.pad_to(separator, next.len())?;
    }
    Ok(())
}
