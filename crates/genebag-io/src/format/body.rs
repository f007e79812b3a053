//! Parses the rows of a table, block by block, on the current thread pool.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::layout::Layout;
use super::non_data::NonDataLine;
use super::row::{Parser, Piece};
use super::short_rows::ShortRow;
use super::unsure::Word;
use crate::error::Fault;
use crate::grid::Grid;
use crate::hints::Hints;
use crate::limits::{Budget, Memory, TEXT_BYTES, too_many, with_room};
use crate::text::lines::{Block, Lines};
use crate::text::notation::Notation;

const MOST_NON_DATA_LINES: usize = 10_000;
/// The values in a slab. Slabs never move, and start small for the sake of small files.
const SLAB_SIZES: [usize; 2] = [1 << 18, 1 << 22];

/// The rows of a table.
pub(super) struct Body {
    pub(super) grid: Grid,
    /// The cells of each column of text.
    pub(super) texts: Vec<Vec<String>>,
    /// The lines that are not rows of values, each with the number of rows above it.
    pub(super) non_data: Vec<(usize, NonDataLine)>,
    /// The first text in each unsure column, by its place among the columns of values.
    pub(super) strays: BTreeMap<usize, Fault>,
    /// All the text in unsure columns.
    pub(super) words: Vec<Word>,
    pub(super) short_rows: Vec<ShortRow>,
}

/// What one thread has parsed.
#[derive(Default)]
struct Share {
    slabs: Vec<Vec<f64>>,
    /// Each block's number in the file, the slab that took its values, and the rest of it.
    pieces: Vec<(usize, usize, Result<Piece, Fault>)>,
}

impl Share {
    fn parse(&mut self, block: &Block, parser: &Parser<'_>) -> Result<Piece, Fault> {
        let needed = block.lines().len() * parser.width;
        if self.slabs.last().is_none_or(|slab| slab.capacity() - slab.len() < needed) {
            let size = SLAB_SIZES[self.slabs.len().min(1)];
            self.slabs.push(with_room(size.next_multiple_of(needed))?);
        }
        let last = self.slabs.len() - 1;
        parser.block(block, &mut self.slabs[last])
    }
}

impl Body {
    pub(super) fn read(
        layout: &Layout,
        notation: Notation,
        lines: &mut Lines<'_>,
        hints: &Hints<'_>,
    ) -> Result<Self, Fault> {
        let parser = &Parser::new(layout, notation, hints);
        let (stop, non_data_count) = (&AtomicBool::new(false), AtomicUsize::new(0));
        let (budget, mut rows) = (Budget::with_texts(layout.text_count()), 0);
        let (word_count, memory) = (&AtomicUsize::new(0), Memory::default());
        let mut next_block = move || {
            let Some(block) = lines.next_block()? else { return Ok(None) };
            rows += block.lines().len();
            budget.check(rows, parser.width, layout.orientation)?;
            memory.check(word_count.load(Relaxed) as u64 * TEXT_BYTES)?;
            Ok(Some(block))
        };
        // Every block before a faulty one is still parsed, so the first fault is the one reported.
        let blocks = std::iter::from_fn(move || {
            let block = if stop.load(Relaxed) { None } else { next_block().transpose() };
            block.inspect(|block| _ = stop.fetch_or(block.is_err(), Relaxed))
        });
        let parse = |mut share: Share, (number, block): (usize, Result<Block, Fault>)| {
            let piece = block.and_then(|block| share.parse(&block, parser));
            let count = piece.as_ref().map_or(0, |piece| piece.non_data.len());
            word_count.fetch_add(piece.as_ref().map_or(0, |piece| piece.words.len()), Relaxed);
            if piece.is_err()
                || non_data_count.fetch_add(count, Relaxed) + count > MOST_NON_DATA_LINES
            {
                stop.store(true, Relaxed);
            }
            share.pieces.push((number, share.slabs.len().saturating_sub(1), piece));
            share
        };
        let shares = blocks.fuse().enumerate().par_bridge().fold(Share::default, parse).collect();
        Self::in_order(shares, layout, parser.width)
    }

    fn in_order(shares: Vec<Share>, layout: &Layout, width: usize) -> Result<Self, Fault> {
        let (mut slabs, mut pieces) = (Vec::new(), Vec::new());
        for share in shares {
            let own = share.pieces.into_iter();
            pieces.extend(own.map(|(number, slab, piece)| (number, slabs.len() + slab, piece)));
            slabs.extend(share.slabs);
        }
        pieces.sort_unstable_by_key(|&(number, ..)| number);

        let mut texts = vec![Vec::new(); layout.text_count()];
        let (mut rows, mut non_data, mut strays) = (Vec::new(), Vec::new(), BTreeMap::new());
        let (mut words, mut short_rows) = (Vec::new(), Vec::new());
        for (_, slab, piece) in pieces {
            let piece = piece?;
            non_data.extend(piece.non_data.into_iter().map(|(row, line)| (rows.len() + row, line)));
            if non_data.len() > MOST_NON_DATA_LINES {
                let fault = non_data.into_iter().find_map(|(_, line)| line.into_fault());
                return Err(
                    fault.unwrap_or_else(|| too_many(MOST_NON_DATA_LINES, "lines without values"))
                );
            }
            let above = rows.len();
            words
                .extend(piece.words.into_iter().map(|word| Word { row: above + word.row, ..word }));
            short_rows.extend(piece.short_rows);
            rows.extend((0..piece.rows).map(|row| (slab, piece.start + row * width)));
            for (cell, column) in piece.texts.into_iter().zip((0..texts.len()).cycle()) {
                texts[column].push(cell);
            }
            for (column, fault) in piece.strays {
                strays.entry(column).or_insert(fault);
            }
        }
        Ok(Self { grid: Grid::new(slabs, rows, width), texts, non_data, strays, words, short_rows })
    }
}
