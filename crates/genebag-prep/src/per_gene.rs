//! Steps that learn a statistic of each gene.

use std::ops::Range;

use genebag_core::{BlockReader, Deviations, Samples, vectorised};
use rayon::prelude::*;

use crate::prepared::TASK_VALUES;
use crate::rescaling::standardising_factor;
use crate::{Error, FittedStep};

/// Genes per pass over the samples. Shorter pieces of a row come more slowly from memory.
const BLOCK: usize = 2048;

/// Each gene's mean, and its sum of squares around it, over the values that are not missing.
fn moments(train: &dyn Samples) -> (Vec<f64>, Vec<f64>) {
    let (reader, samples) = (BlockReader::new(train), Vec::from_iter(0..train.sample_count()));
    let [mut means, mut squares] = [(); 2].map(|()| vec![0.0; train.gene_count()]);
    let blocks = means.par_chunks_mut(BLOCK).zip(squares.par_chunks_mut(BLOCK)).enumerate();
    let blocks = blocks.with_min_len(TASK_VALUES / BLOCK / samples.len().max(1));
    blocks.for_each(|(block, (means, squares))| {
        let genes = block * BLOCK..block * BLOCK + means.len();
        let mut deviations = reader.deviations(&samples, genes.clone());
        let mut counts = vec![samples.len() as f64; genes.len()];
        if has_nan(&deviations.sums) || has_nan(&deviations.origins) {
            (deviations, counts) = deviations_of_present(train, genes);
        }
        vectorised(
            #[inline(always)]
            || centre(&deviations, &counts, means, squares),
        );
    });
    (means, squares)
}

fn has_nan(values: &[f64]) -> bool {
    // A loop with no early exit vectorises.
    values.iter().fold(false, |any, value| any | value.is_nan())
}

/// From each gene's first value that is not missing. Also counts the values that are present.
fn deviations_of_present(train: &dyn Samples, genes: Range<usize>) -> (Deviations, Vec<f64>) {
    let width = genes.len();
    let mut origins = vec![f64::NAN; width];
    let [mut row, mut counts, mut sums, mut squares] = [(); 4].map(|()| vec![0.0; width]);
    for sample in 0..train.sample_count() {
        train.read(sample, genes.start, &mut row);
        let totals = counts.iter_mut().zip(sums.iter_mut().zip(&mut squares));
        let genes = row.iter().zip(&mut origins).zip(totals);
        vectorised(
            #[inline(always)]
            || {
                for ((&value, origin), (count, (sum, squares))) in genes {
                    *origin = if origin.is_nan() { value } else { *origin };
                    let offset = if value.is_nan() { 0.0 } else { value - *origin };
                    *count += if value.is_nan() { 0.0 } else { 1.0 };
                    *sum += offset;
                    *squares += offset * offset;
                }
            },
        );
    }
    (Deviations { origins, sums, squares }, counts)
}

/// Moves from the origins to the means.
#[inline(always)]
fn centre(deviations: &Deviations, counts: &[f64], means: &mut [f64], squares: &mut [f64]) {
    let Deviations { origins, sums, squares: around_origins } = deviations;
    for gene in 0..counts.len() {
        let (origin, shift) = (origins[gene], sums[gene] / counts[gene].max(1.0));
        means[gene] = if counts[gene] > 0.0 { origin + shift } else { 0.0 };
        let around_mean = around_origins[gene] - shift * sums[gene];
        squares[gene] = if around_mean < 0.0 { 0.0 } else { around_mean };
    }
}

/// Missing values count as the mean, so the deviation is over all training samples.
pub(crate) fn standardisation(train: &dyn Samples) -> Result<FittedStep, Error> {
    let (means, mut factors) = moments(train);
    let (genes, count) = (factors.iter_mut().zip(&means), train.sample_count() as f64);
    vectorised(
        #[inline(always)]
        move || {
            for (squares, &mean) in genes {
                *squares = standardising_factor(mean, *squares, count);
            }
        },
    );
    if has_nan(&factors) {
        return Err(Error::TooLarge);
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
pub(crate) fn varying(
    train: &dyn Samples,
    fold: f64,
    span: f64,
    spared: &[usize],
) -> Result<FittedStep, Error> {
    let mut row = vec![0.0; train.gene_count()];
    let mut ranges = vec![(f64::INFINITY, f64::NEG_INFINITY); row.len()];
    for sample in 0..train.sample_count() {
        train.read(sample, 0, &mut row);
        for ((low, high), &value) in ranges.iter_mut().zip(&row) {
            (*low, *high) = (low.min(value), high.max(value));
        }
    }
    let varies = |(low, high): (f64, f64)| high > fold * low.max(0.0) && high - low > span;
    if !ranges.iter().copied().any(varies) {
        return Err(Error::NothingVaries);
    }
    let is_kept = |gene: &usize| varies(ranges[*gene]) || spared.contains(gene);
    Ok(FittedStep::Keep((0..row.len()).filter(is_kept).collect()))
}
