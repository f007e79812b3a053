use genebag_core::counted;

use crate::error::Fault;
use crate::holdings::Holdings;
use crate::orientation::Orientation;
use crate::text::cells::Separator;
use crate::text::line::Line;
use crate::text::number::Reading;

/// What to do with a column's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Each must be a number or missing.
    Value,
    /// Values, unless the column turns out to hold only text.
    Unsure,
    /// The ids of genes in rows.
    GeneId,
    /// An annotation of samples in rows, or another kind of id of genes in rows.
    Text,
    /// Read only to be shown beside the ids. It has no say in anything else.
    Symbol,
    Skip,
}

impl Role {
    pub(super) fn is_value(self) -> bool {
        matches!(self, Self::Value | Self::Unsure)
    }

    pub(super) fn is_text(self) -> bool {
        matches!(self, Self::GeneId | Self::Text | Self::Symbol)
    }
}

/// The columns of a table whose header has been read. Most formats differ only in how they get here.
pub(super) struct Layout {
    pub(super) orientation: Orientation,
    pub(super) separator: Separator,
    pub(super) names: Vec<String>,
    pub(super) roles: Vec<Role>,
    /// The line that must follow the last row.
    pub(super) closing: Option<&'static str>,
    /// The column that the format marks as the class.
    pub(super) class: Option<String>,
    /// If the columns are measures of one sample.
    pub(super) holdings: Option<Holdings>,
}

impl Layout {
    pub(super) fn new(
        orientation: Orientation,
        separator: Separator,
        names: Vec<String>,
        roles: Vec<Role>,
    ) -> Self {
        Self { orientation, separator, names, roles, closing: None, class: None, holdings: None }
    }

    /// Genes in rows: ids, then `details` columns to skip, then samples.
    pub(super) fn genes_first(separator: Separator, names: Vec<String>, details: usize) -> Self {
        let role = |column: usize| match column {
            0 => Role::GeneId,
            _ if column <= details => Role::Skip,
            _ => Role::Value,
        };
        let roles = (0..names.len()).map(role).collect();
        Self::new(Orientation::SamplesInColumns, separator, names, roles)
    }

    pub(super) fn text_count(&self) -> usize {
        self.roles.iter().filter(|role| role.is_text()).count()
    }

    /// How many cells a row must have. It may leave out the text after its last value, unless
    /// spaces part the cells: an empty one could then be anywhere.
    pub(super) fn fewest_cells(&self) -> usize {
        if self.separator == Separator::SPACES || !self.roles.contains(&Role::Value) {
            return self.roles.len();
        }
        let is_needed = |role: &Role| matches!(role, Role::Value | Role::GeneId);
        self.roles.iter().rposition(is_needed).map_or(0, |last| last + 1)
    }

    pub(super) fn wrong_width(&self, line: u64, found: usize) -> Fault {
        let expected = self.roles.len();
        let advice = if found < expected {
            "the file may be cut short; if not, write NA for each missing value"
        } else {
            "put quotes around a cell that holds the separator, or name every column"
        };
        let found = counted(found, "cell");
        Fault::at(line, format!("this row has {found} where {expected} are expected; {advice}"))
    }

    /// The cells of a row that stand in the columns of values.
    pub(super) fn value_cells(&self, line: &str) -> Vec<String> {
        let cells = self.separator.split(line).chain(std::iter::repeat("".into()));
        cells
            .zip(&self.roles)
            .filter(|(_, role)| role.is_value())
            .map(|(cell, _)| cell.into())
            .collect()
    }

    pub(super) fn check(&self) -> Result<(), Fault> {
        // A gene can go without a name, but not past the header's end, where a shift shows.
        let named_from = match self.orientation {
            Orientation::SamplesInRows => self.names.iter().rposition(|name| !name.is_empty()),
            Orientation::SamplesInColumns => None,
        };
        let nameless =
            |&column: &usize| self.roles[column].is_value() && self.names[column].is_empty();
        if let Some(column) = (named_from.unwrap_or(0)..self.roles.len()).find(nameless) {
            return Err(Fault::new(format!(
                "column {} holds values but has no name in the header; name it, or put quotes \
                 around cells that hold the separator",
                column + 1
            )));
        }
        if !self.roles.iter().any(|role| role.is_value()) {
            let (row, column) = self.orientation.row_and_column_nouns();
            return Err(Fault::new(format!(
                "no column holds numbers; expected a header, then a row for each {row} with a \
                 value for each {column}, parted by tabs, commas, semicolons or spaces"
            )));
        }
        Ok(())
    }

    /// What the first cells of values say, which shows how the file writes its numbers.
    pub(super) fn readings(&self, head: &[Line<'_>]) -> impl Iterator<Item = Reading> {
        const CELLS_OF_A_ROW: usize = 2000;
        let rows = head.iter().map(|line| self.separator.split(line.text).zip(&self.roles));
        let cells =
            rows.flat_map(|row| row.filter(|(_, role)| role.is_value()).take(CELLS_OF_A_ROW));
        cells.map(|(cell, _)| Reading::of(&cell))
    }
}
