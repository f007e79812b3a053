//! faer's views of row-major values, and blocks of genes to view.

use std::ops::Range;

use faer::{MatMut, MatRef};
use genebag_core::{Matrix, Samples};

/// Genes per block: wide enough for faer's kernels to run at full speed.
const BLOCK_GENES: usize = 512;

pub(crate) fn view(matrix: &Matrix) -> MatRef<'_, f64> {
    MatRef::from_row_major_slice(matrix.as_slice(), matrix.rows(), matrix.columns())
}

pub(crate) fn view_mut(matrix: &mut Matrix) -> MatMut<'_, f64> {
    let (rows, columns) = (matrix.rows(), matrix.columns());
    MatMut::from_row_major_slice_mut(matrix.as_mut_slice(), rows, columns)
}

pub(crate) fn gene_blocks(genes: usize) -> impl Iterator<Item = Range<usize>> {
    (0..genes).step_by(BLOCK_GENES).map(move |first| first..genes.min(first + BLOCK_GENES))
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
    for (sample, row) in buffer.chunks_exact_mut(stride).enumerate() {
        samples.read(sample, genes.start, &mut row[..genes.len()]);
    }
    MatRef::from_row_major_slice_with_stride(buffer, samples.sample_count(), genes.len(), stride)
}
