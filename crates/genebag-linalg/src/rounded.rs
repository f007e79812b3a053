//! Inner products in single precision, which take half the time.

use std::array::from_fn;
use std::ops::Range;

use genebag_core::{BlockReader, Matrix, Samples};
use pulp::{Arch, Simd, WithSimd};
use rayon::prelude::*;

use crate::view::BAND_ROWS;

/// Genes per block. A tile's own rows then stay in the first-level cache.
pub(crate) const ROUNDED_GENES: usize = 1024;
/// Rows are padded with zeros to a multiple of this: one line of the cache, and the widest register.
const PADDING: usize = 16;
/// A tile's twelve sums and four more values fill the sixteen registers of AVX2.
const TILE_ROWS: usize = 4;
const TILE_COLUMNS: usize = 3;

/// A block of genes of some samples, in single precision.
pub(crate) struct RoundedBlock<'a> {
    reader: BlockReader<'a>,
    samples: usize,
    values: Vec<f32>,
    /// Where the first row starts, so that no register straddles two lines of the cache.
    start: usize,
    stride: usize,
    width: usize,
}

impl<'a> RoundedBlock<'a> {
    pub(crate) fn new(samples: &'a dyn Samples) -> Self {
        // Rows a power of two apart would compete for the same cache sets.
        let stride = samples.gene_count().min(ROUNDED_GENES).next_multiple_of(PADDING) + PADDING;
        let values = vec![0.0_f32; samples.sample_count() * stride + PADDING];
        let start = values.as_ptr().align_offset(PADDING * size_of::<f32>()).min(PADDING);
        let (reader, samples) = (BlockReader::new(samples), samples.sample_count());
        Self { reader, samples, values, start, stride, width: 0 }
    }

    pub(crate) fn read(&mut self, genes: Range<usize>) {
        self.width = genes.len().next_multiple_of(PADDING);
        let rows = &mut self.values[self.start..];
        for row in rows.chunks_exact_mut(self.stride) {
            row[genes.len()..self.width].fill(0.0);
        }
        self.reader.read_rounded(genes, rows, self.stride);
    }

    /// Adds each sample's product with itself.
    pub(crate) fn add_norms(&self, norms: &mut [f64]) {
        for (sample, norm) in norms.iter_mut().enumerate() {
            let row = [self.row(sample)];
            *norm += f64::from(Arch::new().dispatch(Tile(row, row))[0][0]);
        }
    }

    /// Adds the products of these samples (rows) with the `others` (columns). If only the `lower`
    /// triangle is wanted, the rest is left meaningless.
    pub(crate) fn add_products(&self, others: &Self, products: &mut Matrix, lower: bool) {
        let columns = others.samples.max(1);
        let bands = products.as_mut_slice().par_chunks_mut(TILE_ROWS * columns).enumerate();
        bands.with_min_len(BAND_ROWS / TILE_ROWS).for_each(|(band, out)| {
            let first_row = band * TILE_ROWS;
            let own: [_; TILE_ROWS] = self.rows_from(first_row);
            let end = if lower { columns.min(first_row + TILE_ROWS) } else { columns };
            for first in (0..end).step_by(TILE_COLUMNS) {
                let tile = Arch::new().dispatch(Tile(own, others.rows_from::<TILE_COLUMNS>(first)));
                for (row, sums) in out.chunks_exact_mut(columns).zip(tile) {
                    for (product, sum) in row[first..].iter_mut().zip(sums) {
                        *product += f64::from(sum);
                    }
                }
            }
        });
    }

    /// The last row stands in for those beyond it.
    fn rows_from<const N: usize>(&self, first: usize) -> [&[f32]; N] {
        from_fn(|offset| self.row((first + offset).min(self.samples - 1)))
    }

    fn row(&self, sample: usize) -> &[f32] {
        &self.values[self.start + sample * self.stride..][..self.width]
    }
}

/// The product of each of some padded rows with each of some others.
struct Tile<'a, const M: usize, const N: usize>([&'a [f32]; M], [&'a [f32]; N]);

impl<const M: usize, const N: usize> WithSimd for Tile<'_, M, N> {
    type Output = [[f32; N]; M];

    #[inline(always)]
    fn with_simd<S: Simd>(self, simd: S) -> Self::Output {
        let length = self.0[0].len() / S::F32_LANES;
        let (left, right) = (registers::<S, M>(self.0, length), registers::<S, N>(self.1, length));
        let mut sums = [[simd.splat_f32s(0.0); N]; M];
        for at in 0..length {
            for (sums, left) in sums.iter_mut().zip(&left) {
                for (sum, right) in sums.iter_mut().zip(&right) {
                    *sum = simd.mul_add_e_f32s(left[at], right[at], *sum);
                }
            }
        }
        let mut products = [[0.0; N]; M];
        for row in 0..M {
            for column in 0..N {
                products[row][column] = simd.reduce_sum_f32s(sums[row][column]);
            }
        }
        products
    }
}

#[inline(always)]
fn registers<S: Simd, const N: usize>(rows: [&[f32]; N], length: usize) -> [&[S::f32s]; N] {
    let mut registers = [&[][..]; N];
    for (registers, row) in registers.iter_mut().zip(rows) {
        *registers = &S::as_simd_f32s(row).0[..length];
    }
    registers
}
