//! Finds the row of column names among the titles, comments and units around it.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::cells::commonest;
use crate::names::Meaning;

/// What matters about a row for telling whether it is the header.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    number: u64,
    comment: bool,
    /// Whether it starts with the usual name of a column of ids.
    id_first: bool,
    /// Whether a later cell names a column that is asked for.
    wanted: bool,
    /// Cells that are not empty, and how many of them differ. An empty corner counts.
    pub(crate) filled: usize,
    distinct: usize,
}

impl Shape {
    pub(crate) fn of<T: AsRef<str>>(
        number: u64,
        cells: &[T],
        is_wanted: impl Fn(&str) -> bool,
    ) -> Self {
        let mut names = cells.iter().map(T::as_ref).filter(|cell| !cell.is_empty());
        let corner = usize::from(cells.first().is_some_and(|cell| cell.as_ref().is_empty()));
        let (filled, distinct) =
            (names.clone().count(), names.clone().collect::<HashSet<_>>().len());
        let first = names.next().unwrap_or_default();
        Self {
            number,
            comment: first.starts_with('#') || first.ends_with(':'),
            id_first: Meaning::of(first).is_id(),
            wanted: names.any(is_wanted),
            filled: filled + corner,
            distinct: distinct + corner,
        }
    }

    /// Whether it could name a table whose rows have `usual` filled cells. Half will do, as a
    /// header may be a cell short or repeat `call` after each sample.
    pub(crate) fn names_most_of(&self, usual: usize) -> bool {
        2 * self.distinct > usual || (self.distinct + 1 == usual && !self.comment)
    }
}

/// The usual number of filled cells in a row of the table, as opposed to a title.
pub(crate) fn usual_fill(fills: &[usize]) -> usize {
    let most = fills.iter().copied().max().unwrap_or(0);
    commonest(fills.iter().copied().filter(|&fill| 2 * fill > most.min(4))).unwrap_or(most)
}

/// The likeliest header among `candidates`.
pub(crate) fn choose(candidates: &[Shape], usual: usize) -> Option<usize> {
    (0..candidates.len()).max_by_key(|&index| {
        let row = candidates[index];
        let after_gap = index > 0 && candidates[index - 1].number + 1 < row.number;
        let fits = row.names_most_of(usual);
        (fits, !row.comment, row.wanted, row.id_first, row.distinct, after_gap, Reverse(index))
    })
}

/// A title or a footnote: one cell of prose or marked text, where an id is a word.
pub(crate) fn is_remark<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> bool {
    let mut filled = cells.into_iter().filter(|cell| !cell.as_ref().is_empty());
    let (Some(only), None) = (filled.next(), filled.next()) else { return false };
    let words: Vec<&str> = only.as_ref().split_whitespace().collect();
    let numbers = words.iter().filter(|word| word.parse::<f64>().is_ok()).count();
    only.as_ref().starts_with(['#', '*']) || (words.len() > 1 && 2 * numbers < words.len())
}
