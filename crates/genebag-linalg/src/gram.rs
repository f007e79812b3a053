use std::ops::Range;

use faer::linalg::matmul::matmul;
use faer::linalg::matmul::triangular::{self, BlockStructure};
use faer::{Accum, MatMut, MatRef, Par};
use genebag_core::{Error as Shape, Matrix, Samples, Stop, Stopped};
use rayon::prelude::*;

use crate::rounded::{ROUNDED_GENES, RoundedBlock};
use crate::view::{BAND_ROWS, BLOCK_GENES, pieces, read_block};
use crate::{Error, add_scaled};

/// Genes per task, where the samples are too few to give every thread a band.
const STRETCH_GENES: usize = 1 << 14;
/// Up to here, the stretches' own products take at most a sixteenth of the memory of the values.
const FEW_SAMPLES: usize = STRETCH_GENES / 16;

/// X·Xᵀ: the inner product of every pair of samples.
pub fn gram(samples: &dyn Samples) -> Matrix {
    gram_until(samples, &Stop::new()).expect("nobody else holds the flag")
}

/// As [`gram`], ending early on request.
///
/// # Errors
/// If `stop` is requested.
#[doc(hidden)]
pub fn gram_until(samples: &dyn Samples, stop: &Stop) -> Result<Matrix, Error> {
    let mut products = InnerProducts::new(samples.sample_count(), 0);
    products.accumulate(samples, &Matrix::zeros(0, samples.gene_count()), stop)?;
    Ok(products.train)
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
        self.add_genes_until(train, test, &Stop::new())
    }

    /// As [`Self::add_genes`], looking at `stop` before each block of genes.
    ///
    /// # Errors
    /// As [`Self::add_genes`], and if `stop` is requested. The products then hold only some of the
    /// genes, and are of no further use.
    pub fn add_genes_until(
        &mut self,
        train: &dyn Samples,
        test: &dyn Samples,
        stop: &Stop,
    ) -> Result<(), Error> {
        self.check_sizes(train, test)?;
        Ok(self.accumulate(train, test, stop)?)
    }

    /// As [`Self::add_genes_until`] in half the time, but in single precision: a product is off by
    /// up to a few `f32::EPSILON` of its samples' lengths multiplied, and its last digits depend on
    /// the CPU.
    ///
    /// # Errors
    /// As [`Self::add_genes_until`].
    #[doc(hidden)]
    pub fn add_genes_rounded(
        &mut self,
        train: &dyn Samples,
        test: &dyn Samples,
        stop: &Stop,
    ) -> Result<(), Error> {
        self.check_sizes(train, test)?;
        let (mut train_block, mut test_block) = (RoundedBlock::new(train), RoundedBlock::new(test));
        for genes in pieces(0..train.gene_count(), ROUNDED_GENES) {
            stop.check()?;
            train_block.read(genes.clone());
            train_block.add_products(&train_block, &mut self.train, true);
            test_block.read(genes);
            test_block.add_products(&train_block, &mut self.test, false);
            test_block.add_norms(&mut self.test_norms);
        }
        mirror_lower(&mut self.train);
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

    fn check_sizes(&self, train: &dyn Samples, test: &dyn Samples) -> Result<(), Shape> {
        Shape::check_size("training samples", self.train.rows(), train.sample_count())?;
        Shape::check_size("test samples", self.test.rows(), test.sample_count())?;
        Shape::check_size("genes", train.gene_count(), test.gene_count())
    }

    fn accumulate(
        &mut self,
        train: &dyn Samples,
        test: &dyn Samples,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let (genes, counts) = (train.gene_count(), (train.sample_count(), test.sample_count()));
        if genes > 2 * STRETCH_GENES && counts.0 <= FEW_SAMPLES {
            let stretches: Vec<_> = pieces(0..genes, STRETCH_GENES).collect();
            let parts = stretches.into_par_iter().map(|genes| {
                let mut part = Self::new(counts.0, counts.1);
                part.add_lower(train, test, genes, stop)?;
                Ok(part)
            });
            for part in parts.collect::<Result<Vec<_>, Stopped>>()? {
                add_scaled(self.train.as_mut_slice(), 1.0, part.train.as_slice());
                add_scaled(self.test.as_mut_slice(), 1.0, part.test.as_slice());
                add_scaled(&mut self.test_norms, 1.0, &part.test_norms);
            }
        } else {
            self.add_lower(train, test, 0..genes, stop)?;
        }
        mirror_lower(&mut self.train);
        Ok(())
    }

    /// Leaves the Gram matrix above its diagonal as it is.
    fn add_lower(
        &mut self,
        train: &dyn Samples,
        test: &dyn Samples,
        genes: Range<usize>,
        stop: &Stop,
    ) -> Result<(), Stopped> {
        let (mut train_buffer, mut test_buffer) = (Vec::new(), Vec::new());
        for genes in pieces(genes, BLOCK_GENES) {
            stop.check()?;
            let train = read_block(train, &genes, &mut train_buffer);
            let test = read_block(test, &genes, &mut test_buffer);
            for (norm, row) in self.test_norms.iter_mut().zip(test.row_iter()) {
                *norm += row.squared_norm_l2();
            }
            let add = |(is_test, (first, band)): (bool, (usize, MatMut<'_, f64>))| {
                if is_test {
                    let rows = test.subrows(first, band.nrows());
                    matmul(band, Accum::Add, rows, train.transpose(), 1.0, Par::Seq);
                } else {
                    add_lower_band(band, train, first);
                }
            };
            // The largest tasks go first, so that the threads end together.
            let tasks = bands(&mut self.test).map(|band| (true, band));
            let tasks = tasks.chain(bands(&mut self.train).rev().map(|band| (false, band)));
            if train.nrows().max(test.nrows()) <= BAND_ROWS {
                tasks.for_each(add);
            } else {
                tasks.par_bridge().for_each(add);
            }
        }
        Ok(())
    }
}

/// Runs of rows, each with the index of its first.
fn bands(matrix: &mut Matrix) -> impl DoubleEndedIterator<Item = (usize, MatMut<'_, f64>)> {
    let columns = matrix.columns().max(1);
    matrix.as_mut_slice().chunks_mut(BAND_ROWS * columns).enumerate().map(move |(index, band)| {
        let rows = band.len() / columns;
        (index * BAND_ROWS, MatMut::from_row_major_slice_mut(band, rows, columns))
    })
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
