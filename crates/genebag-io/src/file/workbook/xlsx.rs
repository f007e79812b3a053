//! Excel's workbooks since 2007, whose cells are read as they come.

use calamine::{Dimensions, Reader as _, Xlsx};

use super::book::{BookFile, Cells, Tab, Workbook, damaged};
use crate::error::Fault;

pub(super) fn open(file: BookFile) -> Result<Box<dyn Workbook>, Fault> {
    Ok(Box::new(Xlsx::new(file).map_err(damaged)?))
}

impl Workbook for Xlsx<BookFile> {
    fn tabs(&self) -> Vec<Tab> {
        self.sheets_metadata().iter().map(Tab::of).collect()
    }

    fn cells(&mut self, worksheet: &str) -> Result<Cells<'_>, Fault> {
        let mut cells = self.worksheet_cells_reader(worksheet).map_err(damaged)?;
        Ok(Box::new(move || cells.next_cell().map_err(damaged)))
    }

    fn merged_cells(&mut self, worksheet: &str) -> Result<Vec<Dimensions>, Fault> {
        self.merge_cells_by_sheet_name(worksheet).map_err(damaged)
    }
}
