//! What each kind of workbook has to provide.

use std::fs::File;
use std::io::BufReader;

use calamine::{Cell, DataRef, Dimensions, Sheet, SheetType, SheetVisible};

use crate::error::Fault;

pub(super) type BookFile = BufReader<File>;

/// Gives a worksheet's cells one at a time, row by row.
pub(super) type Cells<'a> = Box<dyn FnMut() -> NextCell<'a> + Send + 'a>;
pub(super) type NextCell<'a> = Result<Option<Cell<DataRef<'a>>>, Fault>;

/// The size of a worksheet, in Excel and in LibreOffice.
pub(super) const ROWS: u32 = 1 << 20;
pub(super) const COLUMNS: u32 = 1 << 14;

pub(super) trait Workbook {
    fn tabs(&self) -> Vec<Tab>;
    fn cells(&mut self, worksheet: &str) -> Result<Cells<'_>, Fault>;
    fn merged_cells(&mut self, worksheet: &str) -> Result<Vec<Dimensions>, Fault>;
}

#[derive(Clone)]
pub(super) struct Tab {
    pub(super) name: String,
    /// Neither hidden nor a chart.
    pub(super) shows_cells: bool,
}

impl Tab {
    pub(super) fn of(sheet: &Sheet) -> Self {
        let shows_cells =
            sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible;
        Self { name: sheet.name.clone(), shows_cells }
    }
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> Fault {
    Fault::new(format!(
        "this is not a readable workbook ({cause}); unpack it if it is a zip archive, or else save \
         it again as .xlsx or CSV, without a password"
    ))
}
