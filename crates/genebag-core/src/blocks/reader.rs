use std::array::from_fn;
use std::borrow::Cow;
use std::ops::Range;

use super::batch::{Batch, ROWS};
use super::kernels::{AddDeviations, Kernel, Write, WriteRounded};
use super::lazy_rows::{LazyRows, PerGene};
use crate::Samples;

/// Reads blocks of genes from any samples, and fastest from those that have lazy rows.
pub struct BlockReader<'a> {
    samples: &'a dyn Samples,
    lazy: Option<LazyRows<'a>>,
}

/// Some samples' deviations from the first of them, for each gene of a block.
///
/// Such sums lose no digits to a large mean, and are exactly 0 for a constant gene.
#[derive(Clone, Debug)]
pub struct Deviations {
    /// The first sample's values.
    pub origins: Vec<f64>,
    /// The sums of the deviations.
    pub sums: Vec<f64>,
    /// The sums of their squares.
    pub squares: Vec<f64>,
}

impl<'a> BlockReader<'a> {
    /// One serves any number of blocks and threads.
    pub fn new(samples: &'a dyn Samples) -> Self {
        Self { samples, lazy: samples.lazy_rows() }
    }

    /// Writes `genes` of these samples to rows of `out` that start `stride` apart.
    pub fn read(&self, samples: Range<usize>, genes: Range<usize>, out: &mut [f64], stride: usize) {
        let Some(lazy) = &self.lazy else {
            for (row, sample) in samples.enumerate() {
                self.samples.read(sample, genes.start, &mut out[row * stride..][..genes.len()]);
            }
            return;
        };
        let mut start = 0;
        each_lazy_batch(lazy, &Vec::from_iter(samples), genes, |batch| {
            Write { out: &mut out[start..], stride }.run(batch);
            start += ROWS * stride;
        });
    }

    /// As [`Self::read`] of all samples, in single precision.
    pub fn read_rounded(&self, genes: Range<usize>, out: &mut [f32], stride: usize) {
        let mut start = 0;
        self.each_batch(&Vec::from_iter(0..self.samples.sample_count()), genes, |batch| {
            WriteRounded { out: &mut out[start..], stride }.run(batch);
            start += ROWS * stride;
        });
    }

    /// Sums up `genes` of one or more samples, in their order.
    pub fn deviations(&self, samples: &[usize], genes: Range<usize>) -> Deviations {
        let [mut origins, mut sums, mut squares] = [(); 3].map(|()| vec![0.0; genes.len()]);
        self.read(samples[0]..samples[0] + 1, genes.clone(), &mut origins, 0);
        self.each_batch(&samples[1..], genes, |batch| {
            AddDeviations { origins: &origins, sums: &mut sums, squares: &mut squares }.run(batch);
        });
        Deviations { origins, sums, squares }
    }

    fn each_batch(
        &self,
        samples: &[usize],
        genes: Range<usize>,
        mut visit: impl FnMut(&Batch<'_>),
    ) {
        if let Some(lazy) = &self.lazy {
            return each_lazy_batch(lazy, samples, genes, visit);
        }
        let width = genes.len();
        let mut copy = vec![0.0; ROWS * width];
        for samples in samples.chunks(ROWS) {
            for (row, &sample) in samples.iter().enumerate() {
                self.samples.read(sample, genes.start, &mut copy[row * width..][..width]);
            }
            let count = samples.len();
            let rows = from_fn(|row| &copy[row.min(count - 1) * width..][..width]);
            visit(&Batch { rows, count, range: None, per_sample: None, per_gene: None });
        }
    }
}

fn each_lazy_batch(
    lazy: &LazyRows<'_>,
    samples: &[usize],
    genes: Range<usize>,
    mut visit: impl FnMut(&Batch<'_>),
) {
    let listed = lazy.genes.map(|listed| &listed[genes.clone()]);
    let means = lazy.per_gene.map(|it| of_block(it.means, listed, &genes));
    let factors = lazy.per_gene.and_then(|it| it.factors).map(|it| of_block(it, listed, &genes));
    let per_gene = means.as_deref().map(|means| PerGene { means, factors: factors.as_deref() });
    let mut gathered = vec![0.0; listed.map_or(0, |listed| ROWS * listed.len())];
    for samples in samples.chunks(ROWS) {
        let count = samples.len();
        let samples: [usize; ROWS] = from_fn(|row| samples[row.min(count - 1)]);
        let rows = samples.map(|sample| lazy.rows[sample]);
        let rows = match listed {
            Some(listed) => gather(rows, listed, &mut gathered),
            None => rows.map(|row| &row[genes.clone()]),
        };
        let per_sample = lazy.per_sample.map(|all| samples.map(|sample| all[sample]));
        visit(&Batch { rows, count, range: lazy.range, per_sample, per_gene });
    }
}

/// A statistic of each gene in the block.
fn of_block<'a>(all: &'a [f64], listed: Option<&[usize]>, genes: &Range<usize>) -> Cow<'a, [f64]> {
    match listed {
        Some(listed) => listed.iter().map(|&gene| all[gene]).collect(),
        None => Cow::Borrowed(&all[genes.clone()]),
    }
}

fn gather<'a>(rows: [&[f64]; ROWS], genes: &[usize], space: &'a mut [f64]) -> [&'a [f64]; ROWS] {
    let rows = rows.map(|row| &row[..rows[0].len()]);
    let mut rest = space;
    let mut gathered = [(); ROWS]
        .map(|()| rest.split_off_mut(..genes.len()).expect("there is space for every row"));
    for (place, &gene) in genes.iter().enumerate() {
        let values = rows.map(|row| row[gene]);
        for (out, value) in gathered.iter_mut().zip(values) {
            out[place] = value;
        }
    }
    gathered.map(|row| &*row)
}

impl std::fmt::Debug for BlockReader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BlockReader").finish_non_exhaustive()
    }
}
