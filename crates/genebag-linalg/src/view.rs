//! faer's views of row-major values, and blocks of genes to view.

use std::ops::Range;

use faer::{MatMut, MatRef};
use genebag_core::{BlockReader, Matrix, Samples};
use rayon::prelude::*;

/// Genes per block: wide enough for faer's kernels to run at full speed.
pub(crate) const BLOCK_GENES: usize = 512;
/// Samples per task. It is fixed, so that sums run in one order on any thread count.
pub(crate) const BAND_ROWS: usize = 192;

pub(crate) fn view(matrix: &Matrix) -> MatRef<'_, f64> {
    MatRef::from_row_major_slice(matrix.as_slice(), matrix.rows(), matrix.columns())
}

pub(crate) fn view_mut(matrix: &mut Matrix) -> MatMut<'_, f64> {
    let (rows, columns) = (matrix.rows(), matrix.columns());
    MatMut::from_row_major_slice_mut(matrix.as_mut_slice(), rows, columns)
}

pub(crate) fn gene_blocks(genes: usize) -> impl Iterator<Item = Range<usize>> {
    pieces(0..genes, BLOCK_GENES)
}

pub(crate) fn pieces(whole: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    whole.clone().step_by(size).map(move |first| first..whole.end.min(first + size))
}

/// Reads some genes of all samples into `buffer`.
pub(crate) fn read_block<'a>(
    samples: &dyn Samples,
    genes: &Range<usize>,
    buffer: &'a mut Vec<f64>,
) -> MatRef<'a, f64> {
    // Rows a power of two apart would compete for the same cache sets.
    let stride = genes.len() + 8;
    buffer.resize(samples.sample_count() * stride, 0.0);
    let reader = BlockReader::new(samples);
    buffer.par_chunks_mut(BAND_ROWS * stride).enumerate().for_each(|(band, rows)| {
        let first = band * BAND_ROWS;
        reader.read(first..first + rows.len() / stride, genes.clone(), rows, stride);
    });
    MatRef::from_row_major_slice_with_stride(buffer, samples.sample_count(), genes.len(), stride)
}
