use std::ops::Deref;

use genebag_cohort::fold;
use genebag_core::counted;

use super::cells::commonest;
use super::header::{self, Shape};
use super::lines::Lines;
use crate::error::Fault;
use crate::names::Meaning;

/// A line's cells, up to the last that is not empty.
pub(crate) struct Row {
    pub(crate) number: u64,
    pub(crate) cells: Vec<String>,
    /// The number of cells, counting empty ones at the end.
    width: usize,
}

impl Row {
    pub(crate) fn cell(&self, index: usize) -> &str {
        self.cells.get(index).map_or("", String::as_str)
    }
}

/// A small table of text, held whole.
pub(crate) struct Rows(Vec<Row>);

impl Rows {
    pub(crate) fn read(lines: &mut Lines<'_>) -> Result<Self, Fault> {
        let separator = lines.separator()?;
        let mut rows = Vec::new();
        while let Some((number, line)) = lines.next_line()? {
            let width = separator.split(&line).count();
            lines.charge(width)?;
            rows.push(Row { number, cells: separator.owned(&line), width });
        }
        if rows.is_empty() {
            return Err(Fault::new("the file is empty"));
        }
        let mut rows = Self(rows);
        rows.fill_merged(lines)?;
        Ok(rows)
    }

    /// Repeats a cell that is merged down a column, as a class often is over its samples.
    fn fill_merged(&mut self, lines: &mut Lines<'_>) -> Result<(), Fault> {
        let merged = lines.worksheet.as_mut().map(|sheet| std::mem::take(&mut sheet.merged));
        for area in merged.into_iter().flatten().filter(|area| area.start.1 == area.end.1) {
            let (top, bottom) = (u64::from(area.start.0) + 1, u64::from(area.end.0) + 1);
            let column = area.start.1 as usize;
            let Ok(first) = self.0.binary_search_by_key(&top, |row| row.number) else { continue };
            let Some(cell) = self.0[first].cells.get(column).cloned() else { continue };
            for row in self.0[first + 1..].iter_mut().take_while(|row| row.number <= bottom) {
                lines.charge(1 + column + cell.len() / size_of::<String>())?;
                row.cells.resize(row.cells.len().max(column + 1), String::new());
                row.cells[column].clone_from(&cell);
            }
        }
        Ok(())
    }

    /// Takes the header out of the first `within` rows, and drops all else that is not data.
    pub(crate) fn take_header(
        &mut self,
        within: usize,
        wanted: &[&str],
    ) -> Result<Vec<String>, Fault> {
        let wanted: Vec<String> = wanted.iter().map(|name| fold(name)).collect();
        let shape =
            |row: &Row| Shape::of(row.number, &row.cells, |name| wanted.contains(&fold(name)));
        let shapes: Vec<Shape> = self.0.iter().take(200).map(shape).collect();
        let usual = header::usual_fill(&shapes.iter().map(|row| row.filled).collect::<Vec<_>>());

        let candidates = &shapes[..within.clamp(1, shapes.len())];
        let first = &self.0[0];
        let one_short = first.width == first.cells.len()
            && self.0[1..].iter().all(|row| row.width == first.width + 1)
            && (first.width > 1 || wanted.contains(&fold(first.cell(0))));
        let place = if one_short { 0 } else { header::choose(candidates, usual).unwrap_or(0) };
        let mut header =
            self.0.drain(..=place).next_back().ok_or_else(|| Fault::new("no header"))?;

        let is_total = |row: &Row| Meaning::of(row.cell(0)) == Meaning::Total;
        self.0.retain(|row| {
            !(row.cell(0).starts_with("# ")
                || (header.cells.len() > 1 && header::is_remark(&row.cells)))
        });
        self.0.pop_if(|row| is_total(row));
        if self.0.is_empty() {
            return Err(Fault::at(header.number, "there are no rows below this header"));
        }

        // R's `write.table` gives the column of row names no name.
        if commonest(self.0.iter().map(|row| row.cells.len())) == Some(header.cells.len() + 1)
            && self.0.iter().all(|row| row.width == header.width + 1)
        {
            header.cells.insert(0, String::new());
            header.width += 1;
        }
        match self.0.iter().find(|row| row.cells.len() > header.width) {
            None => Ok(header.cells),
            Some(row) => Err(Fault::at(
                row.number,
                format!(
                    "this row has {} but the header has {}; put quotes around a cell that holds \
                     the separator",
                    counted(row.cells.len(), "cell"),
                    header.cells.len()
                ),
            )),
        }
    }
}

impl Deref for Rows {
    type Target = [Row];

    fn deref(&self) -> &[Row] {
        &self.0
    }
}

impl IntoIterator for Rows {
    type Item = Row;
    type IntoIter = std::vec::IntoIter<Row>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
