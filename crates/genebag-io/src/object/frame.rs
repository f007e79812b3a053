//! A data frame as text.

use std::collections::HashSet;

use genebag_cohort::as_read;

use crate::names::{Meaning, RawColumns};
use crate::table::Table;

/// What is known about some samples or genes. An empty cell is missing.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Frame {
    /// R's row names or pandas' index, unless they only count the rows.
    pub ids: Option<Vec<String>>,
    /// Each column's name and cells.
    pub columns: Vec<(String, Vec<String>)>,
}

impl Frame {
    /// With every text as a reader of files gives it.
    pub(crate) fn cleaned(mut self) -> Self {
        let columns =
            self.columns.iter_mut().flat_map(|(name, cells)| [name].into_iter().chain(cells));
        for text in self.ids.iter_mut().flatten().chain(columns) {
            *text = as_read(text);
        }
        self
    }

    pub(crate) fn row_count(&self) -> usize {
        self.ids.as_ref().or(self.columns.first().map(|(_, cells)| cells)).map_or(0, Vec::len)
    }

    pub(crate) fn check_length(&self, rows: usize) -> Result<(), String> {
        let ids = self.ids.iter().map(|ids| ("the list of ids".into(), ids));
        let columns = self.columns.iter().map(|(name, cells)| (format!("column `{name}`"), cells));
        match ids.chain(columns).find(|(_, cells)| cells.len() != rows) {
            Some((name, cells)) => {
                Err(format!("the length of {name} is {}, and should be {rows}", cells.len()))
            }
            None => Ok(()),
        }
    }

    /// The cells that are named as the ids of samples.
    pub(crate) fn sample_ids(&self) -> Option<&Vec<String>> {
        let meaning = |wanted| self.columns.iter().find(|(name, _)| Meaning::of(name) == wanted);
        let column = |wanted| meaning(wanted).map(|(_, cells)| cells);
        column(Meaning::SampleId).or(self.ids.as_ref()).or(column(Meaning::Id))
    }

    /// The ids come first, in a column without a name, as R and pandas write them.
    pub(crate) fn into_columns(self) -> RawColumns {
        self.ids.map(|ids| (String::new(), ids)).into_iter().chain(self.columns).collect()
    }

    /// For the readers of gene maps and lists, which take lines.
    pub(crate) fn to_text(&self) -> Table {
        let (columns, mut table) = (self.clone().into_columns(), Table::new());
        for (name, _) in &columns {
            table.text(name);
        }
        // The last cell is empty, so that a single column too shows that tabs part the cells.
        table.text("").end_row();
        for row in 0..self.row_count() {
            for (_, cells) in &columns {
                table.text(cells.get(row).map_or("", String::as_str));
            }
            table.text("").end_row();
        }
        table
    }
}

/// A number as a cell, which is empty if it is missing.
pub(crate) fn number_text(number: f64) -> String {
    if number.is_nan() { String::new() } else { number.to_string() }
}

/// Whether each cell could name one sample.
pub(crate) fn are_ids(cells: &[String]) -> bool {
    let mut seen = HashSet::new();
    cells.iter().all(|cell| !cell.is_empty() && seen.insert(cell))
}
