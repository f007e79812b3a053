//! Parses the rows of a table, block by block, on the current thread pool.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::aside::{self, Aside};
use super::layout::{Layout, Role};
use crate::Orientation;
use crate::error::{Fault, counted, quoted};
use crate::grid::Grid;
use crate::hints::Hints;
use crate::limits::{Budget, out_of_memory, too_many};
use crate::text::cells::Cells;
use crate::text::decimal;
use crate::text::lines::{Block, Line, Lines};
use crate::text::number::Notation;

const MOST_ASIDES: usize = 10_000;

/// The rows of a table.
pub(super) struct Body {
    pub(super) grid: Grid,
    /// The cells of each column of text.
    pub(super) texts: Vec<Vec<String>>,
    /// The lines that are not rows of values, each with the number of rows above it.
    pub(super) asides: Vec<(usize, Aside)>,
    /// The first text in each unsure column, by its place among the columns of values.
    pub(super) strays: BTreeMap<usize, Fault>,
}

/// What one block gave, apart from its values.
#[derive(Default)]
struct Piece {
    /// Where its values start in the thread's slab.
    start: usize,
    rows: usize,
    /// The cells of text, row by row.
    texts: Vec<String>,
    asides: Vec<(usize, Aside)>,
    strays: BTreeMap<usize, Fault>,
}

impl Body {
    pub(super) fn read(
        layout: &Layout,
        notation: Notation,
        lines: &mut Lines<'_>,
        hints: &Hints<'_>,
    ) -> Result<Self, Fault> {
        let parser = Parser::new(layout, notation, hints);
        let (failed, asides) = (AtomicBool::new(false), AtomicUsize::new(0));
        let (budget, mut rows, width) = (Budget::default(), 0, parser.width);
        let stop = &failed;
        let mut next_block = move || {
            let Some(block) = lines.next_block()? else { return Ok(None) };
            rows += block.lines().len();
            budget.check(rows, width, layout.orientation)?;
            Ok(Some(block))
        };
        // Every block before a faulty one is still parsed, so the first fault is the one reported.
        let blocks = std::iter::from_fn(move || {
            let block = if stop.load(Relaxed) { None } else { next_block().transpose() };
            block.inspect(|block| _ = stop.fetch_or(block.is_err(), Relaxed))
        });
        let threads: Vec<(Vec<f64>, Vec<_>)> = blocks
            .fuse()
            .enumerate()
            .par_bridge()
            .fold(Default::default, |(mut slab, mut pieces): (Vec<f64>, Vec<_>), (index, block)| {
                let piece = block.and_then(|block| parser.block(&block, &mut slab));
                let count = piece.as_ref().map_or(MOST_ASIDES + 1, |piece| piece.asides.len());
                failed.fetch_or(asides.fetch_add(count, Relaxed) + count > MOST_ASIDES, Relaxed);
                pieces.push((index, piece));
                (slab, pieces)
            })
            .collect();

        let (mut slabs, mut pieces) = (Vec::new(), Vec::new());
        for (mut slab, own) in threads.into_iter().filter(|(_, own)| !own.is_empty()) {
            pieces.extend(own.into_iter().map(|(index, piece)| (index, slabs.len(), piece)));
            slab.shrink_to_fit();
            slabs.push(slab);
        }
        pieces.sort_unstable_by_key(|&(index, ..)| index);

        let mut texts = vec![Vec::new(); layout.roles.iter().filter(|role| role.is_text()).count()];
        let (mut rows, mut asides, mut strays) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (_, slab, piece) in pieces {
            let piece = piece?;
            asides.extend(piece.asides.into_iter().map(|(row, aside)| (rows.len() + row, aside)));
            if asides.len() > MOST_ASIDES {
                let fault = asides.into_iter().find_map(|(_, aside)| aside.into_fault());
                return Err(fault.unwrap_or_else(|| too_many(MOST_ASIDES, "lines without values")));
            }
            rows.extend((0..piece.rows).map(|row| (slab, piece.start + row * width)));
            for (cell, column) in piece.texts.into_iter().zip((0..texts.len()).cycle()) {
                texts[column].push(cell);
            }
            for (column, fault) in piece.strays {
                strays.entry(column).or_insert(fault);
            }
        }
        Ok(Self { grid: Grid::new(slabs, rows, width), texts, asides, strays })
    }
}

struct Parser<'a> {
    layout: &'a Layout,
    hints: &'a Hints<'a>,
    notation: Notation,
    /// Neighbouring columns of one role, up to the last that is needed.
    runs: Vec<(Role, usize)>,
    /// The number of values in a row.
    width: usize,
    /// Where a gene's id is among a row's cells of text.
    id: Option<usize>,
}

impl<'a> Parser<'a> {
    fn new(layout: &'a Layout, notation: Notation, hints: &'a Hints<'a>) -> Self {
        let roles = &layout.roles;
        let runs = roles.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect();
        let width = roles.iter().filter(|role| role.is_value()).count();
        let id = roles.iter().filter(|role| role.is_text()).position(|&role| role == Role::GeneId);
        Self { layout, hints, notation, runs, width, id }
    }

    fn block(&self, block: &Block, slab: &mut Vec<f64>) -> Result<Piece, Fault> {
        let mut piece = Piece { start: slab.len(), ..Piece::default() };
        for line in block.lines() {
            let (values, texts) = (slab.len(), piece.texts.len());
            if slab.capacity() - values < self.width {
                // Doubling could claim twice the memory that the values need.
                let more = self.width.max(values / 4).max(1 << 17);
                slab.try_reserve_exact(more).map_err(|_| out_of_memory())?;
            }
            slab.resize(values + self.width, 0.0);
            let outcome = self.row(line, &mut slab[values..], &mut piece);
            let id = self.id.and_then(|id| piece.texts.get(texts + id));
            let wanted = id.is_some_and(|id| self.hints.is_wanted(id));
            let suspect = outcome.is_err() || wanted || slab[values..].iter().all(|v| v.is_nan());
            let aside = if suspect {
                aside::classify(line, self.layout, wanted, outcome.err())?
            } else {
                None
            };
            if let Some(aside) = aside {
                slab.truncate(values);
                piece.texts.truncate(texts);
                piece.strays.retain(
                    |_, stray| !matches!(stray, Fault::Content(Some(at), _) if *at == line.number),
                );
                piece.asides.push((piece.rows, aside));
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
