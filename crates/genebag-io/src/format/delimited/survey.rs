use std::borrow::Cow;
use std::collections::HashSet;

use genebag_cohort::MOST_GENES;
use genebag_core::counted;

use crate::error::Fault;
use crate::hints::Hints;
use crate::names::Meaning;
use crate::text::cells::{Separator, commonest};
use crate::text::header::{self, Shape};
use crate::text::line::Line;
use crate::text::number::Kind;

/// The header is the best of the lines above the first row with numbers, or that row itself.
pub(super) fn find_header(head: &[Line<'_>], separator: Separator, hints: &Hints<'_>) -> usize {
    let cells =
        |line: &Line<'_>| separator.split(line.text).filter(|cell| !cell.is_empty()).count();
    let fills: Vec<usize> = head.iter().take(100).map(cells).collect();
    let usual = header::usual_fill(&fills);
    let has_numbers = |line: &Line<'_>| {
        let mut cells = separator.split(line.text);
        let remark =
            cells.next().is_some_and(|first| first.starts_with('#') || first.ends_with(':'));
        !remark && cells.any(|cell| Kind::of(&cell) == Kind::Number)
    };
    let numeric =
        (0..fills.len()).find(|&index| 2 * fills[index] > usual && has_numbers(&head[index]));
    if numeric == Some(0) {
        return 0;
    }
    let shape = |line: &Line<'_>| {
        let cells: Vec<_> = separator.split(line.text).take(MOST_GENES).collect();
        Shape::of(line.number, &cells, |name| hints.is_wanted(name))
    };
    let shapes: Vec<Shape> = head[..numeric.unwrap_or(1)].iter().map(shape).collect();
    let best = header::choose(&shapes, usual).unwrap_or(0);
    match numeric {
        Some(_) if shapes[best].names_most_of(usual) => best,
        // Numbers name the columns beside a heading for ids, or if no other row is full.
        Some(row) if has_corner(head[row], separator) => row,
        Some(row) if shapes[best].filled < usual && are_whole(head[row], separator) => row,
        _ => best,
    }
}

fn has_corner(line: Line<'_>, separator: Separator) -> bool {
    let mut meanings = separator.split(line.text).take(3).map(|cell| Meaning::of(&cell));
    meanings.next().is_some_and(|first| first == Meaning::Unnamed || first.is_id())
        || meanings.any(Meaning::is_id)
}

fn are_whole(line: Line<'_>, separator: Separator) -> bool {
    separator.split(line.text).skip(1).all(|cell| cell.is_empty() || cell.parse::<u64>().is_ok())
}

/// How many of a column's first cells are numbers, and how many are text.
#[derive(Clone, Copy, Default)]
pub(super) struct CellCounts {
    numbers: u16,
    texts: u16,
}

impl CellCounts {
    /// A minority of text does not make an annotation: it is reported where it stands.
    pub(super) fn is_text(self) -> bool {
        self.texts > self.numbers
    }

    pub(super) fn has_numbers(self) -> bool {
        self.numbers > 0
    }

    pub(super) fn is_empty(self) -> bool {
        self.texts == 0 && self.numbers == 0
    }
}

/// The columns of a table, as its header and first rows show them.
pub(super) struct Survey<'a> {
    pub(super) names: Vec<String>,
    pub(super) meanings: Vec<Meaning>,
    pub(super) cell_counts: Vec<CellCounts>,
    /// The first column that is in use.
    pub(super) first: usize,
    rows: &'a [Line<'a>],
    separator: Separator,
}

impl<'a> Survey<'a> {
    pub(super) fn new(
        header: Line<'_>,
        rows: &'a [Line<'a>],
        separator: Separator,
        hints: &Hints<'_>,
    ) -> Result<Self, Fault> {
        // NumPy writes its header as a comment.
        let header = Line { text: header.text.strip_prefix("# ").unwrap_or(header.text), ..header };
        let mut names = separator.bounded(header.text)?;
        if rows.is_empty() {
            return Err(Fault::at(header.number, "there are no rows of values below the header"));
        }
        let header_width = separator.split(header.text).count();
        let mut cell_counts = vec![CellCounts::default(); header_width + 2];
        let mut extents = Vec::new();
        for row in rows {
            let (mut kinds, mut used) = (Vec::new(), 0);
            for cell in separator.split(row.text).take(cell_counts.len()) {
                kinds.push(Kind::of(&cell));
                used = if cell.is_empty() { used } else { kinds.len() };
            }
            // Rows of labels or units say nothing about the columns.
            if kinds.contains(&Kind::Number) {
                extents.push((kinds.len(), used));
                for (counts, kind) in cell_counts.iter_mut().zip(kinds) {
                    counts.numbers += u16::from(kind == Kind::Number);
                    counts.texts += u16::from(kind == Kind::Text);
                }
            }
        }
        let width = commonest(extents.iter().map(|extent| extent.0)).unwrap_or(header_width);
        let usual = extents.iter().filter(|extent| extent.0 == width);
        let used = usual.map(|extent| extent.1).max().unwrap_or(0);

        // R's `write.table` leaves out the corner, and a spreadsheet then pads the other end.
        let id_first = names.first().is_some_and(|name| Meaning::of(name).is_id());
        let shifted = match (header_width < width, id_first) {
            (true, false) => true,
            (true, true) => !cell_counts[0].is_text() || cell_counts[1].is_text(),
            (false, false) => {
                !names.is_empty() && !names[0].is_empty() && !cell_counts[used.max(1) - 1].is_text()
            }
            (false, true) => false,
        };
        if used == names.len() + 1 && shifted {
            names.insert(0, String::new());
        } else if used > header_width && !cell_counts[header_width].is_text() {
            return Err(Fault::at(
                header.number,
                format!(
                    "the header has {}, but the rows below it have more; name every column, and \
                     do not use one mark for both separator and decimals",
                    counted(names.len(), "cell")
                ),
            ));
        }
        names.resize(names.len().max(used), String::new());
        cell_counts.truncate(names.len());
        let meanings: Vec<Meaning> = names.iter().map(|name| Meaning::of(name)).collect();
        let in_use =
            |column: &usize| !names[*column].is_empty() || !cell_counts[*column].is_empty();
        let first = (0..names.len()).find(in_use).unwrap_or(0);
        if names.is_empty() || is_data(&names[first..], &meanings, hints) {
            let problem = "this row holds values where the header should be; add a first row \
                           that names the columns";
            return Err(Fault::at(header.number, problem));
        }
        Ok(Self { names, meanings, cell_counts, first, rows, separator })
    }

    /// Whether there are enough rows for the file to have more.
    pub(super) fn may_go_on(&self) -> bool {
        self.rows.len() >= 12
    }

    /// A column's cells in the first rows.
    pub(super) fn cells(&self, column: usize) -> Vec<Cow<'a, str>> {
        let cells = self.rows.iter().filter_map(|row| self.separator.split(row.text).nth(column));
        cells.filter(|cell| !cell.is_empty()).collect()
    }

    /// The first few columns that could name the rows.
    pub(super) fn id_candidates(&self) -> impl Iterator<Item = usize> {
        let could = |&column: &usize| {
            let named = self.meanings[column].is_id() || self.cell_counts[column].is_text();
            named || (column == self.first && self.holds_distinct_integers(column))
        };
        (self.first..self.names.len()).filter(could).take(12)
    }

    /// Whether a column of genes stands beside one that names each sample again and again.
    pub(super) fn is_long(&self) -> bool {
        let column = |meaning| self.meanings.iter().position(|&own| own == meaning);
        column(Meaning::GeneId).and(column(Meaning::SampleId)).is_some_and(|samples| {
            let cells = self.cells(samples);
            self.cell_counts[samples].is_text()
                && 2 * cells.iter().collect::<HashSet<_>>().len() <= cells.len()
        })
    }

    /// Whether most numbers in the first rows are not whole.
    pub(super) fn is_fractional(&self) -> bool {
        let cells = self.rows.iter().flat_map(|row| self.separator.split(row.text).take(100));
        let numbers = cells.filter(|cell| Kind::of(cell) == Kind::Number);
        let (whole, others): (Vec<_>, Vec<_>) =
            numbers.partition(|cell| cell.parse::<i64>().is_ok());
        others.len() > whole.len()
    }

    /// As ids are, and as values hardly ever are over many rows.
    pub(super) fn holds_distinct_integers(&self, column: usize) -> bool {
        let mut cells = self.cells(column);
        cells.retain(|cell| Kind::of(cell) == Kind::Number);
        let mut seen = HashSet::new();
        cells.iter().all(|cell| cell.parse::<u64>().is_ok() && seen.insert(cell))
    }
}

/// Whether a supposed header is a row of measurements. Whole numbers can be ids, unless they repeat.
fn is_data(names: &[String], meanings: &[Meaning], hints: &Hints<'_>) -> bool {
    let mut seen = HashSet::new();
    let mut numbers = names.iter().filter(|name| Kind::of(name) == Kind::Number);
    meanings.iter().all(|&meaning| meaning == Meaning::Unknown)
        && names.iter().skip(1).filter(|name| Kind::of(name) == Kind::Text).nth(1).is_none()
        && !names.iter().skip(1).all(|name| hints.is_in_sheet(name) || hints.is_known_gene(name))
        && numbers.any(|name| name.parse::<u64>().is_err() || !seen.insert(name))
}
