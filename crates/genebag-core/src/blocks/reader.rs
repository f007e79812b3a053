use std::array::from_fn;
use std::borrow::Cow;
use std::ops::Range;

use super::batch::{Batch, ROWS};
use super::kernels::{AddDeviations, Kernel, Write, WriteRounded};
use super::lazy_rows::{LazyRows, PerGene, Rescaling};
use crate::Samples;

/// Reads blocks of genes from any samples, and fastest from those that have lazy rows.
pub struct BlockReader<'a> {
    pub(super) samples: &'a dyn Samples,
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
        self.each_batch(&self.everyone(), genes, |batch| {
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

    pub(super) fn everyone(&self) -> Vec<usize> {
        (0..self.samples.sample_count()).collect()
    }

    pub(super) fn each_batch(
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
    // Rows a power of two apart would compete for the same cache sets.
    let mut gathered = vec![0.0; listed.map_or(0, |listed| ROWS * (listed.len() + 8))];
    for samples in samples.chunks(ROWS) {
        let count = samples.len();
        let (mut rows, mut rescalings) = ([&[][..]; ROWS], [Rescaling::default(); ROWS]);
        for row in 0..ROWS {
            let sample = samples[row.min(count - 1)];
            let whole = lazy.rows[sample];
            rows[row] = if listed.is_some() { whole } else { &whole[genes.clone()] };
            rescalings[row] = lazy.per_sample.map_or(rescalings[row], |all| all[sample]);
        }
        if let Some(listed) = listed {
            rows = gather(rows, listed, &mut gathered);
        }
        let per_sample = lazy.per_sample.and(Some(rescalings));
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

fn gather<'a>(
    mut rows: [&[f64]; ROWS],
    genes: &[usize],
    space: &'a mut [f64],
) -> [&'a [f64]; ROWS] {
    // Once the rows are known to be equally long, one check of a gene serves all.
    let (length, stride) = (rows[0].len(), space.len() / ROWS);
    for row in &mut rows {
        *row = &row[..length];
    }
    let (fours, rest) = genes.as_chunks::<4>();
    for (four, genes) in fours.iter().enumerate() {
        for (row, values) in rows.iter().enumerate() {
            let values = [values[genes[0]], values[genes[1]], values[genes[2]], values[genes[3]]];
            space[row * stride + 4 * four..][..4].copy_from_slice(&values);
        }
    }
    for (place, &gene) in (4 * fours.len()..).zip(rest) {
        for (row, values) in rows.iter().enumerate() {
            space[row * stride + place] = values[gene];
        }
    }
    let space = &*space;
    from_fn(|row| &space[row * stride..][..genes.len()])
}

impl std::fmt::Debug for BlockReader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("BlockReader").finish_non_exhaustive()
    }
}
