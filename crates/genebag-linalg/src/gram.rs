use faer::linalg::matmul::matmul;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::{Accum, MatMut, MatRef, Par};
use genebag_core::{Error as Shape, Matrix, Samples};
use rayon::prelude::*;

use crate::Error;
use crate::view::{gene_blocks, read_block};

/// Rows of the result per task. It is fixed, so that sums run in one order on any thread count.
const BAND_ROWS: usize = 192;

/// X·Xᵀ: the inner product of every pair of samples.
pub fn gram(samples: &dyn Samples) -> Matrix {
    let mut products = InnerProducts::new(samples.sample_count(), 0);
    products.accumulate(samples, &Matrix::zeros(0, samples.gene_count()));
    products.train
}

/// The inner products of one split, over a set of genes that can grow.
#[derive(Clone, Debug, PartialEq)]
pub struct InnerProducts {
    train: Matrix,
    test: Matrix,
    test_norms: Vec<f64>,
}

impl InnerProducts {
    /// Starts with no genes.
    pub fn new(train_count: usize, test_count: usize) -> Self {
        Self {
            train: Matrix::zeros(train_count, train_count),
            test: Matrix::zeros(test_count, train_count),
            test_norms: vec![0.0; test_count],
        }
    }

    /// Adds further genes of the same samples. They are read in blocks and never copied whole.
    ///
    /// # Errors
    /// If the numbers of samples have changed, or the numbers of genes differ.
    pub fn add_genes(&mut self, train: &dyn Samples, test: &dyn Samples) -> Result<(), Error> {
        Shape::check_size("training samples", self.train.rows(), train.sample_count())?;
        Shape::check_size("test samples", self.test.rows(), test.sample_count())?;
        Shape::check_size("genes", train.gene_count(), test.gene_count())?;
        self.accumulate(train, test);
        Ok(())
    }

    /// The Gram matrix of the training samples.
    pub fn train(&self) -> &Matrix {
        &self.train
    }

    /// The inner products of the test samples (rows) with the training samples (columns).
    pub fn test(&self) -> &Matrix {
        &self.test
    }

    /// The inner product of each test sample with itself.
    pub fn test_norms(&self) -> &[f64] {
        &self.test_norms
    }

    fn accumulate(&mut self, train: &dyn Samples, test: &dyn Samples) {
        let (mut train_buffer, mut test_buffer) = (Vec::new(), Vec::new());
        for genes in gene_blocks(train.gene_count()) {
            let train = read_block(train, &genes, &mut train_buffer);
            let test = read_block(test, &genes, &mut test_buffer);
            for (norm, row) in self.test_norms.iter_mut().zip(test.row_iter()) {
                *norm += row.squared_norm_l2();
            }
            for_each_band(&mut self.train, |first, band| add_lower_band(band, train, first));
            for_each_band(&mut self.test, |first, band| {
                let rows = test.subrows(first, band.nrows());
                matmul(band, Accum::Add, rows, train.transpose(), 1.0, Par::Seq);
            });
        }
        mirror_lower(&mut self.train);
    }
}

fn for_each_band(matrix: &mut Matrix, work: impl Fn(usize, MatMut<'_, f64>) + Sync) {
    let columns = matrix.columns();
    if matrix.as_slice().is_empty() {
        return;
    }
    let run = |(index, band): (usize, &mut [f64])| {
        let rows = band.len() / columns;
        work(index * BAND_ROWS, MatMut::from_row_major_slice_mut(band, rows, columns));
    };
    if matrix.rows() <= BAND_ROWS {
        run((0, matrix.as_mut_slice()));
    } else {
        matrix.as_mut_slice().par_chunks_mut(BAND_ROWS * columns).enumerate().for_each(run);
    }
}

/// Adds to the part of a band of the Gram matrix that lies on or below the diagonal.
fn add_lower_band(band: MatMut<'_, f64>, block: MatRef<'_, f64>, first: usize) {
    let own = block.subrows(first, band.nrows());
    let (left, rest) = band.split_at_col_mut(first);
    matmul(left, Accum::Add, own, block.subrows(0, first).transpose(), 1.0, Par::Seq);
    triangular::matmul(
        rest.subcols_mut(0, own.nrows()),
        BlockStructure::TriangularLower,
        Accum::Add,
        own,
        BlockStructure::Rectangular,
        own.transpose(),
        BlockStructure::Rectangular,
        1.0,
        Par::Seq,
    );
}

/// Copies the lower triangle to the upper one, in tiles that stay in the cache.
fn mirror_lower(matrix: &mut Matrix) {
    const TILE: usize = 32;
    let size = matrix.rows();
    let values = matrix.as_mut_slice();
    for first in (0..size).step_by(TILE) {
        for row in first..size {
            for column in first..row.min(first + TILE) {
                values[column * size + row] = values[row * size + column];
            }
        }
    }
}
