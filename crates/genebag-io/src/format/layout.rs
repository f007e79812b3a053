use genebag_cohort::name_genes_by_position;
use genebag_core::{Note, counted, some_quoted};

use super::body::Body;
use super::{Parsed, aside, gene_ids};
use crate::Orientation;
use crate::error::Fault;
use crate::grid::retain;
use crate::hints::Hints;
use crate::names::{Meaning, RawColumns};
use crate::text::cells::Separator;
use crate::text::lines::{Line, Lines};
use crate::text::notation::Notation;
use crate::text::number::{Kind, Reading};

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
    Skip,
}

impl Role {
    pub(super) fn is_value(self) -> bool {
        matches!(self, Self::Value | Self::Unsure)
    }

    pub(super) fn is_text(self) -> bool {
        matches!(self, Self::GeneId | Self::Text)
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
}

impl Layout {
    pub(super) fn new(
        orientation: Orientation,
        separator: Separator,
        names: Vec<String>,
        roles: Vec<Role>,
    ) -> Self {
        Self { orientation, separator, names, roles, closing: None, class: None }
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

    /// The cells of a row that stand in the columns of values.
    pub(super) fn value_cells(&self, line: &str) -> Vec<String> {
        let cells = self.separator.split(line).chain(std::iter::repeat("".into()));
        cells
            .zip(&self.roles)
            .filter(|(_, role)| role.is_value())
            .map(|(cell, _)| cell.into())
            .collect()
    }

    /// Reads the rest of `lines` as the rows. `above` annotates the samples in columns.
    pub(super) fn read(
        self,
        lines: &mut Lines<'_>,
        hints: &Hints<'_>,
        mut above: RawColumns,
    ) -> Result<Parsed, Fault> {
        self.check()?;
        let mut notes = Vec::new();
        // A worksheet's numbers come with points, as those of a comma-separated file do.
        let separator = if lines.is_worksheet() { Separator::COMMA } else { self.separator };
        let notation = Notation::infer(self.readings(&lines.head()?), separator);
        if notation.thousands.is_some() {
            let text = "the numbers are read as having thousands separators";
            notes.push(Note::info(text).with_kind("thousands-separators"));
        }
        let mut body = Body::read(&self, notation, lines, hints)?;
        let asides = std::mem::take(&mut body.asides);
        above.extend(aside::settle(asides, &self, body.grid.row_count(), &mut notes)?);
        drop_totals(&mut body, &mut notes);
        if body.grid.row_count() == 0 {
            return Err(Fault::new("there are no rows of values below the header"));
        }

        let Self { orientation, mut names, roles, class, .. } = self;
        let (mut own_ids, mut texts) = (None, RawColumns::new());
        let text_columns = names.iter().zip(&roles).filter(|(_, role)| role.is_text());
        for ((name, role), cells) in text_columns.zip(std::mem::take(&mut body.texts)) {
            match role {
                Role::GeneId => own_ids = Some(cells),
                _ => texts.push((name.clone(), cells)),
            }
        }
        retain(&mut names, &roles.iter().map(|role| role.is_value()).collect::<Vec<_>>());
        let in_rows = orientation == Orientation::SamplesInRows;
        let is_dropped_later = |name: &str| in_rows && hints.is_excluded(name);
        let keep = settle_strays(&mut body, &names, is_dropped_later, &mut notes)?;
        body.grid.keep_columns(&keep);
        retain(&mut names, &keep);
        above.iter_mut().for_each(|(_, cells)| retain(cells, &keep));

        let grid = body.grid;
        if in_rows {
            name_genes_by_position(&mut names, &mut notes);
            let mut parsed = Parsed::from_sample_rows(grid, names, texts, class, hints)?;
            parsed.notes.append(&mut notes);
            return Ok(parsed);
        }
        let gene_ids = gene_ids::of_rows(own_ids, texts, grid.row_count(), hints, &mut notes);
        Ok(Parsed {
            orientation,
            grid,
            sample_ids: names,
            gene_ids,
            annotations: above,
            class,
            notes,
        })
    }

    fn check(&self) -> Result<(), Fault> {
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

    fn readings(&self, head: &[Line<'_>]) -> impl Iterator<Item = Reading> {
        const CELLS_OF_A_ROW: usize = 2000;
        let rows = head.iter().map(|line| self.separator.split(line.text).zip(&self.roles));
        let cells =
            rows.flat_map(|row| row.filter(|(_, role)| role.is_value()).take(CELLS_OF_A_ROW));
        cells.map(|(cell, _)| Reading::of(&cell))
    }
}

/// Drops the rows at the end that sum up the others.
fn drop_totals(body: &mut Body, notes: &mut Vec<Note>) {
    let rows = body.grid.row_count();
    let total = |row: usize| {
        let mut worded = body.texts.iter().filter(|cells| Kind::of(&cells[row]) == Kind::Text);
        let (Some(cells), None) = (worded.next(), worded.next()) else { return None };
        let word = &cells[row];
        // `average` can also be a class, but then it occurs further up.
        let sums_up = Meaning::of(word) == Meaning::Total && !cells[..row].contains(word);
        sums_up.then_some(word)
    };
    let totals: Vec<&String> = (1..rows).rev().take(10).map_while(total).collect();
    if !totals.is_empty() {
        let text = format!(
            "left out {} of totals at the end: {}",
            counted(totals.len(), "row"),
            some_quoted(totals.iter().rev())
        );
        notes.push(Note::info(text).with_kind("total-rows"));
        let kept = rows - totals.len();
        body.grid.keep_rows(&vec![true; kept]);
        body.texts.iter_mut().for_each(|cells| cells.truncate(kept));
    }
}

/// Which columns of values stay: text in an unsure column is a fault if it also holds numbers.
fn settle_strays(
    body: &mut Body,
    names: &[String],
    is_dropped_later: impl Fn(&str) -> bool,
    notes: &mut Vec<Note>,
) -> Result<Vec<bool>, Fault> {
    let mut keep = vec![true; names.len()];
    for (column, fault) in std::mem::take(&mut body.strays) {
        if is_dropped_later(&names[column]) {
            continue;
        }
        keep[column] = false;
        if body.grid.column_has_values(column) || !keep.contains(&true) {
            return Err(fault);
        }
    }
    if keep.contains(&false) {
        let dropped = names.iter().zip(&keep).filter(|(_, keep)| !**keep).map(|(name, _)| name);
        let text = format!("left out columns of text: {}", some_quoted(dropped));
        notes.push(Note::info(text).with_kind("text-columns"));
    }
    Ok(keep)
}
