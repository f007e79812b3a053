//! Rounds a block of genes to one byte a value, and turns it so that each gene is one run.

use genebag_core::BlockReader;

use crate::vector::{LANES, ROUNDER};

/// How many genes are rounded together. Their values must stay in the cache.
pub(super) const BLOCK: usize = 512;
/// The codes run from −127 to 127.
const STEPS: f32 = 254.0;
/// A constant gene needs a step too. This one also covers values too small for single precision.
const SMALLEST_STEP: f32 = 1e-30;

/// A step is at least this share of the largest value, whose single precision is then exact enough.
const SMALLEST_SHARE: f32 = 1e-4;

/// One block's part of a sketch.
pub(super) struct Block<'a> {
    pub(super) first_gene: usize,
    /// Each gene's codes, eight samples to a word.
    pub(super) words: &'a mut [u64],
    pub(super) steps: &'a mut [f32],
    pub(super) norms: &'a mut [f32],
}

impl Block<'_> {
    /// A value that is not finite in single precision makes its gene's norm NaN.
    #[inline(always)]
    pub(super) fn fill(self, reader: &BlockReader, sample_count: usize, buffer: &mut Vec<f32>) {
        let width = self.steps.len().min(BLOCK);
        // Rows a power of two apart would compete for the same places in the cache.
        let stride = if width == BLOCK { width + LANES } else { width };
        buffer.resize(sample_count.next_multiple_of(8) * stride, 0.0);
        reader.read_rounded(self.first_gene..self.first_gene + width, buffer, stride);
        let (rows, spare_rows) = buffer.split_at_mut(sample_count * stride);
        for row in spare_rows.chunks_exact_mut(stride) {
            row.copy_from_slice(&rows[..stride]);
        }

        let (lows, highs) = extremes(buffer, stride, width);
        let (mut middles, mut factors) = ([0.0; BLOCK], [0.0; BLOCK]);
        for gene in 0..width {
            let (low, high) = (lows[gene], highs[gene]);
            let finest = SMALLEST_SHARE * high.max(-low) + SMALLEST_STEP;
            self.steps[gene] = ((high - low) / STEPS).max(finest);
            middles[gene] = 0.5 * (high + low);
            factors[gene] = 1.0 / self.steps[gene];
        }
        // The rows that fill the last word get the code 0.
        for row in buffer[sample_count * stride..].chunks_exact_mut(stride) {
            row[..width].copy_from_slice(&middles[..width]);
        }

        let words_per_gene = self.words.len() / width;
        let (mut sums, mut squares, mut words) = ([0.0; BLOCK], [0.0; BLOCK], [0; BLOCK]);
        for (index, rows) in buffer.chunks_exact(8 * stride).enumerate() {
            let rows = eight_rows(rows, stride, width);
            for gene in 0..width {
                let (word, sum, square) = encode(&rows, gene, middles[gene], factors[gene]);
                words[gene] = word;
                sums[gene] += f64::from(sum);
                squares[gene] += f64::from(square);
            }
            for (own, &word) in self.words.chunks_exact_mut(words_per_gene).zip(&words) {
                own[index] = word;
            }
        }
        for gene in 0..width {
            let centred = squares[gene] - sums[gene] * sums[gene] / sample_count as f64;
            self.norms[gene] = self.steps[gene] * (centred.abs() as f32).sqrt();
        }
    }
}

/// One gene's eight codes as a word, their sum, and the sum of their squares.
#[inline(always)]
fn encode(rows: &[&[f32]; 8], gene: usize, middle: f32, factor: f32) -> (u64, f32, f32) {
    let (mut halves, mut sum, mut square) = ([0_u32; 2], 0.0, 0.0);
    for (byte, row) in rows.iter().enumerate() {
        let rounded = (row[gene] - middle) * factor + ROUNDER;
        halves[byte / 4] |= (rounded.to_bits() & 0xff) << (8 * (byte % 4));
        let code = rounded - ROUNDER;
        sum += code;
        square += code * code;
    }
    ((u64::from(halves[0]) | u64::from(halves[1]) << 32).to_le(), sum, square)
}

/// Each gene's lowest and highest value.
#[inline(always)]
fn extremes(buffer: &[f32], stride: usize, width: usize) -> ([f32; BLOCK], [f32; BLOCK]) {
    let (mut lows, mut highs) = ([f32::INFINITY; BLOCK], [f32::NEG_INFINITY; BLOCK]);
    for rows in buffer.chunks_exact(8 * stride) {
        let rows = eight_rows(rows, stride, width);
        for gene in 0..width {
            let (mut low, mut high) = (lows[gene], highs[gene]);
            for row in &rows {
                low = if row[gene] < low { row[gene] } else { low };
                high = if row[gene] > high { row[gene] } else { high };
            }
            (lows[gene], highs[gene]) = (low, high);
        }
    }
    (lows, highs)
}

/// Cut to one length, which spares the loops a check of each index.
#[inline(always)]
fn eight_rows(rows: &[f32], stride: usize, width: usize) -> [&[f32]; 8] {
    let row = |index: usize| &rows[index * stride..][..width];
    [row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7)]
}
