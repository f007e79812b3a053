//! Small files beside the matrix: tables of splits, and lists of genes.

use std::path::Path;

use crate::Error;
use crate::error::{Fault, quoted, some_quoted};
use crate::names::fold;
use crate::text::cells::Separator;
use crate::text::rows::Rows;
use crate::text::{self, Opening};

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
    text::read(path, Opening { headings: &names, ..Opening::default() }, |lines| {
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

/// Reads a list, such as of genes: the first cell of each line. Empty lines are skipped.
///
/// # Errors
/// If the file is unreadable, or is not text or a workbook.
pub fn read_list(path: &Path) -> Result<Vec<String>, Error> {
    text::read(path, Opening::default(), |lines| {
        // Ids may hold spaces, so spaces do not part the cells of a list.
        let separator = match Separator::detect(&lines.head()?) {
            Separator::SPACES => Separator::TAB,
            separator => separator,
        };
        let mut items = Vec::new();
        while let Some((_, line)) = lines.next_line()? {
            let first = separator.split(&line).next().filter(|cell| !cell.is_empty());
            items.extend(first.map(String::from));
        }
        Ok(items)
    })
}
