//! Small files beside the matrix: tables of splits, and lists of genes.

use std::collections::HashSet;
use std::path::Path;

use genebag_cohort::{Error, fold};
use genebag_core::{quoted, some_quoted};

use crate::error::Fault;
use crate::file::open;
use crate::file::reader::Opening;
use crate::names::{Meaning, are_row_numbers};
use crate::object::held::Held;
use crate::text::cells::Separator;
use crate::text::lines::Lines;
use crate::text::rows::Rows;

/// Reads named columns of a small table, with the tolerance that a sample sheet gets.
///
/// Each row gives its line number and its cells: those of `required`, then those of `optional`.
/// A cell is `None` if it is empty or its optional column is absent.
///
/// # Errors
/// If the file is unreadable or malformed, or lacks a required column.
#[expect(clippy::type_complexity, reason = "plain rows need no type of their own")]
pub fn read_columns(
    path: &Path,
    required: &[&str],
    optional: &[&str],
) -> Result<Vec<(u64, Vec<Option<String>>)>, Error> {
    let names = [required, optional].concat();
    open::read_lines(path, Opening { headings: &names, ..Opening::default() }, |lines| {
        let mut rows = Rows::read(lines)?;
        let header = rows.take_header(rows.len(), &names)?;
        let places: Vec<Option<usize>> = names
            .iter()
            .map(|name| header.iter().position(|own| fold(own) == fold(name)))
            .collect();
        if let Some((name, _)) = required.iter().zip(&places).find(|(_, place)| place.is_none()) {
            return Err(Fault::new(format!(
                "there is no column {}; the columns are {}",
                quoted(name),
                some_quoted(&header)
            )));
        }
        let picked = rows.into_iter().map(|row| {
            let cell = |place: &Option<usize>| {
                Some(row.cell((*place)?).to_owned()).filter(|cell| !cell.is_empty())
            };
            (row.number, places.iter().map(cell).collect())
        });
        Ok(picked.collect())
    })
}

/// Reads a list of genes: one on each line, or parted by separators, or a column of a table.
///
/// The column is the one with a heading such as `gene`, or else the first that is not row numbers.
/// Empty lines, and comments that start with `#`, are skipped.
///
/// # Errors
/// If the file is unreadable, or is not text or a workbook, or if it could be either a table of ids
/// or a list with several on each line.
pub fn read_list(path: &Path) -> Result<Vec<String>, Error> {
    Held::default().read_list(path)
}

impl Held {
    /// As [`read_list`], also for a list that is held.
    #[doc(hidden)]
    pub fn read_list(&self, path: &Path) -> Result<Vec<String>, Error> {
        open::read_lines(path, Opening { held: Some(self), ..Opening::default() }, |lines| {
            let mut genes = listed_genes(list_rows(lines)?)?;
            genes.retain(|gene| !gene.is_empty());
            Ok(genes)
        })
    }
}

/// The cells of each line that is no comment.
pub(crate) fn list_rows(lines: &mut Lines<'_>) -> Result<Vec<Vec<String>>, Fault> {
    // Ids may hold spaces, so these part cells only between quotes, as R writes them.
    let quotes = lines.head()?.iter().any(|line| line.text.contains("\" \""));
    let separator = match lines.separator()? {
        Separator::SPACES if !quotes => Separator::TAB,
        separator => separator,
    };
    let mut rows = Vec::new();
    while let Some((_, line)) = lines.next_line()? {
        let cells = separator.bounded(&line)?;
        lines.charge(cells.len())?;
        rows.extend((!line.starts_with('#')).then_some(cells));
    }
    Ok(rows)
}

pub(crate) fn listed_genes(mut rows: Vec<Vec<String>>) -> Result<Vec<String>, Fault> {
    let named = |row: &[String], meaning| row.iter().position(|cell| Meaning::of(cell) == meaning);
    // R heads a vector with `x`, and pandas with `0`.
    let is_bare = |row: &[String]| matches!(row.concat().as_str(), "x" | "0");
    let heading = rows.iter().take(10).enumerate().find_map(|(index, row)| {
        let plain = named(row, Meaning::Id).or_else(|| is_bare(row).then(|| row.len() - 1));
        Some((index, named(row, Meaning::GeneId).or(plain.filter(|_| index == 0))?))
    });
    let cells = |rows: &[Vec<String>], column: usize| -> Vec<String> {
        rows.iter().filter_map(|row| row.get(column).cloned()).collect()
    };
    let (rows, column) = match heading {
        Some((index, column)) if !is_bare(&rows[index]) => {
            return Ok(cells(&rows[index + 1..], column));
        }
        Some((index, column)) => (&rows[index + 1..], column),
        None if rows.len() == 1 => return Ok(rows.remove(0)),
        None if is_wrapped(&rows)? => return Ok(rows.concat()),
        None => (&rows[..], 0),
    };
    let mut columns = (column..column + 10).map(|column| cells(rows, column));
    let is_filler = |cells: &[String]| cells.iter().all(String::is_empty) || are_row_numbers(cells);
    Ok(columns.find(|cells| !is_filler(cells)).unwrap_or_else(|| cells(rows, column)))
}

/// Whether rows without a heading are one list that runs over several lines.
fn is_wrapped(rows: &[Vec<String>]) -> Result<bool, Fault> {
    let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.is_empty()).count();
    let mut seen = HashSet::new();
    let mut cells = rows.iter().flatten().filter(|cell| !cell.is_empty());
    let only_ids = cells.all(|cell| {
        !cell.contains(' ') && cell.replace(',', ".").parse::<f64>().is_err() && seen.insert(cell)
    });
    let widths: HashSet<usize> = rows.iter().map(filled).filter(|&width| width > 0).collect();
    match widths.iter().max() {
        Some(3..) if only_ids && widths.len() > 1 => Ok(true),
        Some(2..) if only_ids => Err(Fault::new(
            "this may be a table or a list with several genes on a line; \
             head the column of genes with `gene`, or put one gene on each line",
        )),
        _ => Ok(false),
    }
}
