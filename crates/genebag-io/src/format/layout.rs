use genebag_core::Note;

use super::body::Body;
use super::{Parsed, aside};
use crate::Orientation;
use crate::annotations::RawColumns;
use crate::error::{Fault, counted, some_quoted};
use crate::grid::retain;
use crate::hints::Hints;
use crate::names::{Meaning, numbered};
use crate::text::cells::Separator;
use crate::text::lines::Lines;
use crate::text::number::{Kind, Notation, Reading};

/// What to do with a column's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// Each must be a number or missing.
    Value,
    /// Values, unless the column turns out to hold only text.
    Unsure,
    /// The ids of genes in rows.
    GeneId,
    /// An annotation of samples in rows, or what stands in for a gene id that is empty.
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
}

impl Layout {
    /// Genes in rows: ids, then `details` columns to skip, then samples.
    pub(super) fn genes_first(separator: Separator, names: Vec<String>, details: usize) -> Self {
        let role = |column: usize| match column {
            0 => Role::GeneId,
            _ if column <= details => Role::Skip,
            _ => Role::Value,
        };
        let roles = (0..names.len()).map(role).collect();
        Self { orientation: Orientation::SamplesInColumns, separator, names, roles, closing: None }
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
        let (row_noun, column_noun) = self.orientation.row_and_column_nouns();
        let named =
            |column: usize| !self.roles[column].is_value() || !self.names[column].is_empty();
        if let Some(column) = (0..self.roles.len()).find(|&column| !named(column)) {
            return Err(Fault::new(format!(
                "column {} holds values but has no name in the header; name it, or put quotes \
                 around cells that hold the separator",
                column + 1
            )));
        }
        if !self.roles.iter().any(|role| role.is_value()) {
            return Err(Fault::new(format!(
                "no column holds numbers; expected a header, then a row for each {row_noun} with \
                 a value for each {column_noun}, parted by tabs, commas, semicolons or spaces"
            )));
        }
        let head = lines.head()?;
        let cells = head.iter().flat_map(|line| self.separator.split(line.text).zip(&self.roles));
        let readings =
            cells.filter(|(_, role)| role.is_value()).map(|(cell, _)| Reading::of(&cell));
        let notation = Notation::infer(readings, self.separator);

        let mut body = Body::read(&self, notation, lines, hints)?;
        let mut notes = Vec::new();
        if notation.thousands.is_some() {
            notes.push(Note::info("the numbers are read as having thousands separators"));
        }
        let asides = std::mem::take(&mut body.asides);
        above.extend(aside::settle(asides, &self, body.grid.row_count(), &mut notes)?);
        drop_totals(&mut body, &mut notes);
        if body.grid.row_count() == 0 {
            return Err(Fault::new("there are no rows of values below the header"));
        }

        let (mut value_names, mut texts) = (Vec::new(), RawColumns::new());
        let mut columns = std::mem::take(&mut body.texts).into_iter();
        let mut gene_ids = None;
        for (name, role) in self.names.into_iter().zip(self.roles) {
            match role {
                Role::Value | Role::Unsure => value_names.push(name),
                Role::GeneId => gene_ids = columns.next(),
                Role::Text => texts.extend(columns.next().map(|cells| (name, cells))),
                Role::Skip => {}
            }
        }
        let in_rows = self.orientation == Orientation::SamplesInRows;
        let is_dropped_later = |name: &str| in_rows && hints.is_excluded(name);
        let keep = settle_strays(&mut body, &value_names, is_dropped_later, &mut notes)?;
        body.grid.keep_columns(&keep);
        retain(&mut value_names, &keep);
        above.iter_mut().for_each(|(_, cells)| retain(cells, &keep));

        let mut parsed = if in_rows {
            Parsed::from_sample_rows(body.grid, value_names, texts, hints)?
        } else {
            Parsed {
                orientation: self.orientation,
                gene_ids: completed(gene_ids, texts, body.grid.row_count(), &mut notes),
                grid: body.grid,
                sample_ids: value_names,
                annotations: above,
                class: None,
                notes: Vec::new(),
            }
        };
        parsed.notes.append(&mut notes);
        Ok(parsed)
    }
}

/// Drops the rows at the end that sum up the others, and the counters of htseq-count.
fn drop_totals(body: &mut Body, notes: &mut Vec<Note>) {
    let rows = body.grid.row_count();
    let total = |row: usize| {
        let cells = body.texts.iter().map(|cells| &cells[row]);
        let mut words = cells.filter(|cell| Kind::of(cell) == Kind::Text);
        let (Some(word), None) = (words.next(), words.next()) else { return None };
        (Meaning::of(word) == Meaning::Total || word.starts_with("__")).then_some(word)
    };
    let totals: Vec<&String> = (1..rows).rev().map_while(total).collect();
    if !totals.is_empty() {
        notes.push(Note::info(format!(
            "left out {} of totals at the end: {}",
            counted(totals.len(), "row"),
            some_quoted(totals.iter().rev())
        )));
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
        notes.push(Note::info(format!("left out columns of text: {}", some_quoted(dropped))));
    }
    Ok(keep)
}

/// An id for every gene: its own, or another column's, or its position.
fn completed(
    ids: Option<Vec<String>>,
    mut others: RawColumns,
    count: usize,
    notes: &mut Vec<Note>,
) -> Vec<String> {
    let Some(mut ids) = ids else {
        notes.push(Note::warning("no column holds gene ids, so the genes are numbered from 1"));
        return numbered(count);
    };
    let mut nameless = 0;
    for (row, id) in ids.iter_mut().enumerate().filter(|(_, id)| id.is_empty()) {
        let other =
            others.iter_mut().map(|(_, cells)| &mut cells[row]).find(|cell| !cell.is_empty());
        *id = other.map(std::mem::take).unwrap_or_else(|| {
            nameless += 1;
            format!("row{}", row + 1)
        });
    }
    if nameless > 0 {
        let genes = counted(nameless, "gene");
        notes.push(Note::warning(format!("named {genes} with no id by position, as in `row7`")));
    }
    ids
}
