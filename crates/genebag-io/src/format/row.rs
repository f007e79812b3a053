//! Parses rows whose layout is known.

use std::collections::BTreeMap;

use genebag_core::{counted, quoted};

use super::layout::{Layout, Role};
use super::non_data::{self, NonDataLine};
use crate::error::Fault;
use crate::hints::Hints;
use crate::orientation::Orientation;
use crate::text::cells::Cells;
use crate::text::decimal;
use crate::text::line::Line;
use crate::text::lines::Block;
use crate::text::notation::Notation;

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
}

pub(super) struct Parser<'a> {
    layout: &'a Layout,
    hints: &'a Hints<'a>,
    notation: Notation,
    /// Neighbouring columns of one role, up to the last that is needed.
    runs: Vec<(Role, usize)>,
    /// The number of values in a row.
    pub(super) width: usize,
    /// Where a gene's id is among a row's cells of text.
    id: Option<usize>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(layout: &'a Layout, notation: Notation, hints: &'a Hints<'a>) -> Self {
        let roles = &layout.roles;
        let runs = roles.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
        let width = roles.iter().filter(|role| role.is_value()).count();
        let id = roles.iter().filter(|role| role.is_text()).position(|&role| role == Role::GeneId);
        Self { layout, hints, notation, runs, width, id }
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
                piece.strays.retain(
                    |_, stray| !matches!(stray, Fault::Content(Some(at), _) if *at == line.number),
                );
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
        for (index, &(role, count)) in self.runs.iter().enumerate() {
            let run = column..column + count;
            column = run.end;
            if role.is_value() {
                let out = &mut values[filled..filled + count];
                let mut done = self.plain_values(line, &mut cells, out);
                while done < count {
                    let cell = cells.next().ok_or_else(|| self.wrong_width(line))?;
                    out[done] = match self.notation.parse(&cell) {
                        Ok(value) => value,
                        Err(problem) => {
                            let fault = || self.bad_value(line, run.start + done, &problem);
                            if role == Role::Value {
                                return Err(fault());
                            }
                            piece.strays.entry(filled + done).or_insert_with(fault);
                            f64::NAN
                        }
                    };
                    done += 1 + self.plain_values(line, &mut cells, &mut out[done + 1..]);
                }
                filled += count;
                continue;
            }
            for _ in run {
                match cells.next() {
                    Some(cell) if role.is_text() => piece.texts.push(cell.into()),
                    None if role.is_text() || index + 1 < self.runs.len() => {
                        return Err(self.wrong_width(line));
                    }
                    _ => {}
                }
            }
        }
        if cells.all(|cell| cell.is_empty()) { Ok(()) } else { Err(self.wrong_width(line)) }
    }

    /// Fills `out` for as long as the cells are bare numbers, and says how far it got.
    #[inline(never)]
    fn plain_values(&self, line: Line<'_>, cells: &mut Cells<'_>, out: &mut [f64]) -> usize {
        let (separator, mark) = (self.layout.separator.0, self.notation.decimal.unwrap_or(b'.'));
        let (bytes, mut at, mut done) = (line.text.as_bytes(), cells.at, 0);
        while done < out.len() && at < bytes.len() {
            let window = line.onward[at..].first_chunk().filter(|_| mark != separator);
            let short =
                window.and_then(|window| decimal::parse(window, bytes.len() - at, separator, mark));
            let Some((value, length)) = short.or_else(|| long_value(&bytes[at..], separator, mark))
            else {
                break;
            };
            out[done] = value;
            (at, done) = (at + length + 1, done + 1);
        }
        cells.at = at;
        done
    }

    fn wrong_width(&self, line: Line<'_>) -> Fault {
        let (found, expected) =
            (self.layout.separator.split(line.text).count(), self.layout.roles.len());
        let advice = if found < expected {
            "the file may be cut short; if not, write NA for each missing value"
        } else {
            "put quotes around a cell that holds the separator, or name every column"
        };
        let found = counted(found, "cell");
        Fault::at(
            line.number,
            format!("this row has {found} where {expected} are expected; {advice}"),
        )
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

/// A number with many digits or an exponent.
#[inline(never)]
fn long_value(bytes: &[u8], separator: u8, mark: u8) -> Option<(f64, usize)> {
    let (value, length) = fast_float2::parse_partial::<f64, _>(bytes).ok()?;
    let whole_cell = bytes.get(length).is_none_or(|&next| next == separator);
    (mark == b'.' && whole_cell && value.is_finite()).then_some((value, length))
}
