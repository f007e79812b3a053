//! Steps that learn a statistic of each gene.

use genebag_core::{Samples, vectorised};
use rayon::prelude::*;

use crate::per_sample::standardising_factor;
use crate::prepared::TASK_VALUES;
use crate::{Error, FittedStep};

/// Genes per pass over the samples: their running sums stay in the first-level cache.
const BLOCK: usize = 512;

/// Each gene's mean, and its sum of squares around it, over the values that are not missing.
fn moments(train: &dyn Samples) -> (Vec<f64>, Vec<f64>) {
    let [mut means, mut squares] = [(); 2].map(|()| vec![0.0; train.gene_count()]);
    let blocks = means.par_chunks_mut(BLOCK).zip(squares.par_chunks_mut(BLOCK)).enumerate();
    blocks
        .with_min_len(TASK_VALUES / BLOCK / train.sample_count().max(1))
        .for_each(|(block, (means, squares))| measure(train, block * BLOCK, means, squares));
    (means, squares)
}

fn measure(train: &dyn Samples, first_gene: usize, means: &mut [f64], squares: &mut [f64]) {
    let width = means.len().min(BLOCK);
    // Sums around each gene's first value lose no digits, and are exactly 0 for a constant.
    let mut origins = [f64::NAN; BLOCK];
    let [mut row, mut counts, mut sums, mut sums_of_squares] = [[0.0_f64; BLOCK]; 4];
    for sample in 0..train.sample_count() {
        train.read(sample, first_gene, &mut row[..width]);
        vectorised(
            #[inline(always)]
            || {
                for (gene, &value) in row[..width].iter().enumerate() {
                    let origin = if origins[gene].is_nan() { value } else { origins[gene] };
                    let offset = if value.is_nan() { 0.0 } else { value - origin };
                    origins[gene] = origin;
                    counts[gene] += if value.is_nan() { 0.0 } else { 1.0 };
                    sums[gene] += offset;
                    sums_of_squares[gene] += offset * offset;
                }
            },
        );
    }
    for gene in 0..width {
        let shift = sums[gene] / counts[gene].max(1.0);
        means[gene] = if counts[gene] > 0.0 { origins[gene] + shift } else { 0.0 };
        let around_mean = sums_of_squares[gene] - shift * sums[gene];
        squares[gene] = if around_mean < 0.0 { 0.0 } else { around_mean };
    }
}

/// Missing values count as the mean, so the deviation is over all training samples.
pub(crate) fn standardisation(train: &dyn Samples) -> Result<FittedStep, Error> {
    let (means, mut factors) = moments(train);
    for (squares, &mean) in factors.iter_mut().zip(&means) {
        *squares = standardising_factor(mean, *squares, train.sample_count() as f64)?;
    }
    Ok(FittedStep::GeneZ { means: means.into(), factors: factors.into() })
}

pub(crate) fn imputation(train: &dyn Samples) -> Result<FittedStep, Error> {
    let (means, squares) = moments(train);
    if !squares.iter().all(|squares| squares.is_finite()) {
        return Err(Error::TooLarge);
    }
    Ok(FittedStep::Impute(means.into()))
}

/// A gene that rises from 0 or below to a positive value has an unlimited fold change.
pub(crate) fn varying(train: &dyn Samples, fold: f64, span: f64) -> Result<FittedStep, Error> {
    let mut row = vec![0.0; train.gene_count()];
    let mut ranges = vec![(f64::INFINITY, f64::NEG_INFINITY); row.len()];
    for sample in 0..train.sample_count() {
        train.read(sample, 0, &mut row);
        for ((low, high), &value) in ranges.iter_mut().zip(&row) {
            (*low, *high) = (low.min(value), high.max(value));
        }
    }
    let varies = |(low, high): (f64, f64)| high > fold * low.max(0.0) && high - low > span;
    let kept: Vec<usize> = (0..row.len()).filter(|&gene| varies(ranges[gene])).collect();
    if kept.is_empty() { Err(Error::NothingVaries) } else { Ok(FittedStep::Keep(kept.into())) }
}
