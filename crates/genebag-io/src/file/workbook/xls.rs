//! Excel's workbooks until 2003, which are read whole. They have at most 256 columns.

use calamine::{Cell, Data, DataRef, Dimensions, Reader as _, Xls, XlsOptions};

use super::book::{BookFile, Cells, Tab, Workbook, damaged};
use crate::error::Fault;
use crate::file::contained::contained;
use crate::limits::Memory;

pub(super) fn open(file: BookFile) -> Result<Box<dyn Workbook>, Fault> {
    // A cell takes at least six bytes of the file. The rest leaves room for empty ones between.
    let most_cells = file.get_ref().metadata()?.len() / 2 + (1 << 16);
    Memory::default().check(most_cells * size_of::<Data>() as u64)?;
    let mut options = XlsOptions::default();
    options.max_cells = most_cells as usize;
    let opened = contained(|| Xls::new_with_options(file, options).map_err(damaged));
    Ok(Box::new(opened.ok_or_else(|| damaged("its records do not fit together"))??))
}

impl Workbook for Xls<BookFile> {
    fn tabs(&self) -> Vec<Tab> {
        self.sheets_metadata().iter().map(Tab::of).collect()
    }

    fn cells(&mut self, worksheet: &str) -> Result<Cells<'_>, Fault> {
        let range = self.worksheet_range(worksheet).map_err(damaged)?;
        let ((top, left), (height, width)) = (range.start().unwrap_or_default(), range.get_size());
        let mut places = (0..height * width).map(move |cell| (cell / width, cell % width));
        Ok(Box::new(move || {
            Ok(places.next().map(|(row, column)| {
                let place = (top + row as u32, left + column as u32);
                Cell::new(place, owned(&range[(row, column)]))
            }))
        }))
    }

    fn merged_cells(&mut self, worksheet: &str) -> Result<Vec<Dimensions>, Fault> {
        self.merge_cells_by_sheet_name(worksheet).map_err(damaged)
    }
}

fn owned(value: &Data) -> DataRef<'static> {
    match value.clone() {
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            DataRef::String(text)
        }
        Data::Int(number) => DataRef::Int(number),
        Data::Float(number) => DataRef::Float(number),
        Data::Bool(truth) => DataRef::Bool(truth),
        Data::DateTime(moment) => DataRef::DateTime(moment),
        Data::Error(error) => DataRef::Error(error),
        Data::Empty => DataRef::Empty,
    }
}
