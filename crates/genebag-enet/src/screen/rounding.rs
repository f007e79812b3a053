//! Rounds a block of genes to one byte a value, and turns it so that each gene is one run.

use genebag_core::Samples;

use crate::vector::ROUNDER;

/// How many genes are rounded together. Their values must stay in the cache.
pub(super) const BLOCK: usize = 512;
/// The codes run from −127 to 127.
const STEPS: f32 = 254.0;
/// A constant gene needs a step too. This one also covers values too small for single precision.
const SMALLEST_STEP: f32 = 1e-30;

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
    pub(super) fn fill(self, samples: &dyn Samples, rows: &mut Vec<[f32; BLOCK]>) {
        let (sample_count, width) = (samples.sample_count(), self.steps.len().min(BLOCK));
        rows.resize(sample_count.next_multiple_of(8), [0.0; BLOCK]);
        let (lows, highs) = read(samples, self.first_gene, width, &mut rows[..sample_count]);
        let (mut middles, mut factors) = ([0.0; BLOCK], [0.0; BLOCK]);
        for gene in 0..width {
            self.steps[gene] = ((highs[gene] - lows[gene]) / STEPS).max(SMALLEST_STEP);
            middles[gene] = 0.5 * (highs[gene] + lows[gene]);
            factors[gene] = 1.0 / self.steps[gene];
        }
        // The rows that fill the last word get the code 0.
        rows[sample_count..].fill(middles);

        let words_per_gene = self.words.len() / width;
        let (mut sums, mut squares, mut words) = ([0.0; BLOCK], [0.0; BLOCK], [0; BLOCK]);
        for (index, rows) in rows.as_chunks::<8>().0.iter().enumerate() {
            for gene in 0..width {
                let (mut halves, mut sum, mut square) = ([0_u32; 2], 0.0, 0.0);
                for (byte, row) in rows.iter().enumerate() {
                    let rounded = (row[gene] - middles[gene]) * factors[gene] + ROUNDER;
                    halves[byte / 4] |= (rounded.to_bits() & 0xff) << (8 * (byte % 4));
                    let code = rounded - ROUNDER;
                    sum += code;
                    square += code * code;
                }
                words[gene] = (u64::from(halves[0]) | u64::from(halves[1]) << 32).to_le();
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

/// Copies the values less the first sample's, since a large mean would use up single precision.
/// Returns each gene's lowest and highest.
#[inline(always)]
fn read(
    samples: &dyn Samples,
    first_gene: usize,
    width: usize,
    rows: &mut [[f32; BLOCK]],
) -> ([f32; BLOCK], [f32; BLOCK]) {
    let (mut origins, mut values) = ([0.0; BLOCK], [0.0; BLOCK]);
    let (mut lows, mut highs) = ([0.0; BLOCK], [0.0; BLOCK]);
    samples.read(0, first_gene, &mut origins[..width]);
    for (sample, row) in rows.iter_mut().enumerate() {
        samples.read(sample, first_gene, &mut values[..width]);
        for gene in 0..width {
            let value = (values[gene] - origins[gene]) as f32;
            row[gene] = value;
            lows[gene] = if value < lows[gene] { value } else { lows[gene] };
            highs[gene] = if value > highs[gene] { value } else { highs[gene] };
        }
    }
    (lows, highs)
}
