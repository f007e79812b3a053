//! Parses rows whose layout is known.

use std::collections::BTreeMap;

use genebag_cohort::is_unknown;
use genebag_core::quoted;

use super::layout::{Layout, Role};
use super::non_data::{self, NonDataLine};
use super::short_rows::ShortRow;
use super::unsure::Word;
use crate::error::Fault;
use crate::hints::Hints;
use crate::orientation::Orientation;
use crate::text::cells::Cells;
use crate::text::line::Line;
use crate::text::lines::Block;
use crate::text::notation::Notation;
use crate::text::number::Reading;
use crate::text::{decimal, undetected};

/// What one block gave, apart from its values.
#[derive(Default)]
pub(super) struct Piece {
    /// Where its values start in their slab.
    pub(super) start: usize,
    pub(super) rows: usize,
    /// The cells of text, row by row.
    pub(super) texts: Vec<String>,
    pub(super) non_data: Vec<(usize, NonDataLine)>,
    pub(super) strays: BTreeMap<usize, Fault>,
    pub(super) words: Vec<Word>,
    pub(super) short_rows: Vec<ShortRow>,
}

impl Piece {
    /// Takes back what a line added that turned out to be no row.
    fn forget(&mut self, line: u64) {
        self.strays.retain(|_, stray| !matches!(stray, Fault::Content(Some(at), _) if *at == line));
        while self.words.pop_if(|word| word.row == self.rows).is_some() {}
        self.short_rows.pop_if(|row| row.line == line);
    }
}

pub(super) struct Parser<'a> {
    layout: &'a Layout,
    hints: &'a Hints<'a>,
    notation: Notation,
    /// Neighbouring columns of one role, up to the last that is needed.
    runs: Vec<(Role, usize)>,
    /// The number of values in a row.
    pub(super) width: usize,
    fewest_cells: usize,
    /// Where a gene's id is among a row's cells of text.
    id: Option<usize>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(layout: &'a Layout, notation: Notation, hints: &'a Hints<'a>) -> Self {
        let roles = &layout.roles;
        let runs = roles.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
        let width = roles.iter().filter(|role| role.is_value()).count();
        let id = roles.iter().filter(|role| role.is_text()).position(|&role| role == Role::GeneId);
        Self { layout, hints, notation, runs, width, fewest_cells: layout.fewest_cells(), id }
    }

    pub(super) fn block(&self, block: &Block, slab: &mut Vec<f64>) -> Result<Piece, Fault> {
        let mut piece = Piece { start: slab.len(), ..Piece::default() };
        for line in block.lines() {
            let (values, texts) = (slab.len(), piece.texts.len());
            slab.resize(values + self.width, 0.0);
            let outcome = self.row(line, &mut slab[values..], &mut piece);
            let id = self.id.and_then(|id| piece.texts.get(texts + id));
            let wanted = id.is_some_and(|id| self.hints.is_annotation(id));
            let suspect = outcome.is_err() || wanted || slab[values..].iter().all(|v| v.is_nan());
            let non_data_line = if suspect {
                non_data::classify(line, self.layout, wanted, outcome.err())?
            } else {
                None
            };
            if let Some(non_data_line) = non_data_line {
                slab.truncate(values);
                piece.texts.truncate(texts);
                piece.forget(line.number);
                piece.non_data.push((piece.rows, non_data_line));
            } else {
                piece.rows += 1;
            }
        }
        Ok(piece)
    }

    fn row(&self, line: Line<'_>, values: &mut [f64], piece: &mut Piece) -> Result<(), Fault> {
        let mut cells = self.layout.separator.split(line.text);
        let (mut column, mut filled) = (0, 0);
        for &(role, count) in &self.runs {
            let run = column..column + count;
            column = run.end;
            if role.is_value() {
                let out = &mut values[filled..filled + count];
                let mut done = self.plain_values(line, &mut cells, out);
                while done < count {
                    let (column, place) = (run.start + done, filled + done);
                    let Some(cell) = cells.next() else {
                        return self.end_early(line, column, &mut values[place..], piece);
                    };
                    out[done] = self.other_value(line, &cell, column, place, piece)?;
                    done += 1 + self.plain_values(line, &mut cells, &mut out[done + 1..]);
                }
                filled += count;
                continue;
            }
            for column in run {
                match cells.next() {
                    Some(cell) if role.is_text() => piece.texts.push(cell.into()),
                    Some(_) => {}
                    None => return self.end_early(line, column, &mut values[filled..], piece),
                }
            }
        }
        if cells.all(|cell| cell.is_empty()) {
            return Ok(());
        }
        Err(self.layout.wrong_width(line.number, self.layout.separator.split(line.text).count()))
    }

    /// Reads a cell that is no bare number. `place` is its column's among those of values.
    fn other_value(
        &self,
        line: Line<'_>,
        cell: &str,
        column: usize,
        place: usize,
        piece: &mut Piece,
    ) -> Result<f64, Fault> {
        let is_unsure = self.layout.roles[column] == Role::Unsure;
        if is_unsure && !is_unknown(cell) && !Reading::of(cell).is_numeral() {
            piece.words.push(Word { row: piece.rows, column: place, text: cell.into() });
        }
        match undetected::parse(cell, self.notation, self.hints.undetected) {
            Ok(value) => Ok(value),
            Err(problem) if is_unsure => {
                piece.strays.entry(place).or_insert_with(|| self.bad_value(line, column, &problem));
                Ok(f64::NAN)
            }
            Err(problem) => Err(self.bad_value(line, column, &problem)),
        }
    }

    /// Completes a row that has only `cells` cells, and so lacks `values`.
    fn end_early(
        &self,
        line: Line<'_>,
        cells: usize,
        values: &mut [f64],
        piece: &mut Piece,
    ) -> Result<(), Fault> {
        let lacking = &self.layout.roles[cells..];
        if lacking.iter().all(|&role| matches!(role, Role::Skip | Role::Symbol)) {
            piece.texts.extend(lacking.contains(&Role::Symbol).then(String::new));
            return Ok(());
        }
        if cells < self.fewest_cells {
            return Err(self.layout.wrong_width(line.number, cells));
        }
        values.fill(f64::NAN);
        piece.texts.extend(lacking.iter().filter(|role| role.is_text()).map(|_| String::new()));
        piece.short_rows.push(ShortRow {
            line: line.number,
            cells,
            values: self.width - values.len(),
            has_line_end: line.onward.len() > line.text.len(),
        });
        Ok(())
    }

    fn plain_values(&self, line: Line<'_>, cells: &mut Cells<'_>, out: &mut [f64]) -> usize {
        let (separator, mark) = (self.layout.separator.0, self.notation.decimal.unwrap_or(b'.'));
        decimal::parse_run(&line, &mut cells.at, separator, mark, out)
    }

    fn bad_value(&self, line: Line<'_>, column: usize, problem: &str) -> Fault {
        let Layout { orientation, roles, names, separator, .. } = self.layout;
        let (row_noun, column_noun) = orientation.row_and_column_nouns();
        let id = roles.iter().position(|&role| role == Role::GeneId);
        let id = id.or_else(|| roles.iter().position(|role| role.is_text()));
        let row = id.and_then(|id| separator.split(line.text).nth(id));
        let row = row.map_or(String::new(), |id| format!("{row_noun} {}, ", quoted(&id)));
        let advice = match orientation {
            Orientation::SamplesInRows => "; --exclude leaves out a column that is no gene",
            Orientation::SamplesInColumns => "",
        };
        let place =
            format!("{row}{column_noun} {} (column {})", quoted(&names[column]), column + 1);
        Fault::at(line.number, format!("{place}: {problem}{advice}"))
    }
}
