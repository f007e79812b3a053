//! Steps that treat each sample alone.

use genebag_core::{Samples, Stop};

use crate::rescaling::{UNLIMITED, per_million_plus_one, standardising};
use crate::{Error, FittedStep};

/// Applies a step that needs no other sample and no list of genes to one whole sample.
pub(crate) fn apply(step: &FittedStep, sample: usize, row: &mut [f64]) -> Result<(), Error> {
    match step {
        FittedStep::Log2 | FittedStep::Log10 => {
            check_positive(sample, row)?;
            map_values(step, row);
        }
        FittedStep::LogCpm => {
            per_million_plus_one(sample, row)?.apply(row);
            map_values(&FittedStep::Log2, row);
        }
        FittedStep::SampleZ => standardising(row, UNLIMITED)?.apply(row),
        FittedStep::Rank => replace_by_rank(row, |rank, count| (rank + 1.0) / (count + 1.0)),
        FittedStep::Quantile(reference) => replace_by_rank(row, |rank, count| {
            quantile(reference, if count > 1.0 { rank / (count - 1.0) } else { 0.5 })
        }),
        _ => map_values(step, row),
    }
    Ok(())
}

/// Applies a step that treats each value alone.
#[inline(always)]
pub(crate) fn map_values(step: &FittedStep, values: &mut [f64]) {
    match *step {
        FittedStep::Clip { low, high } => values.iter_mut().for_each(|v| *v = v.clamp(low, high)),
        FittedStep::Log2 => values.iter_mut().for_each(|v| *v = v.log2()),
        // The system's log10 is several times slower than its log2.
        FittedStep::Log10 => {
            values.iter_mut().for_each(|v| *v = v.log2() * std::f64::consts::LOG10_2)
        }
        // Unlike −x, this leaves no −0, which sorts apart from 0.
        FittedStep::Negate => values.iter_mut().for_each(|v| *v = 0.0 - *v),
        _ => {}
    }
}

pub(crate) fn check_positive(sample: usize, row: &[f64]) -> Result<(), Error> {
    match row.iter().position(|&value| value <= 0.0) {
        Some(gene) => Err(Error::NotPositive { sample, gene, value: row[gene] }),
        None => Ok(()),
    }
}

/// Replaces each value by a function of its rank, from 0 and averaged over ties, and their count.
fn replace_by_rank(row: &mut [f64], value_at: impl Fn(f64, f64) -> f64) {
    let mut sorted: Vec<(f64, usize)> =
        row.iter().copied().zip(0..).filter(|(value, _)| !value.is_nan()).collect();
    sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut first = 0;
    for tie in sorted.chunk_by(|a, b| a.0 == b.0) {
        let value = value_at(first as f64 + (tie.len() - 1) as f64 / 2.0, sorted.len() as f64);
        tie.iter().for_each(|&(_, gene)| row[gene] = value);
        first += tie.len();
    }
}

/// The linear interpolation of sorted values at a share of the way from the first to the last.
/// Panics if there are none.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let position = share * (sorted.len() - 1) as f64;
    let below = position as usize;
    let above = (below + 1).min(sorted.len() - 1);
    sorted[below] + (position - below as f64) * (sorted[above] - sorted[below])
}

/// The mean of the samples' sorted values; a sample with missing values is stretched to full length.
pub(crate) fn reference_distribution(
    train: &dyn Samples,
    stop: &Stop,
) -> Result<FittedStep, Error> {
    let genes = train.gene_count();
    let (mut sums, mut row, mut count) = (vec![0.0; genes], Vec::new(), 0.0_f64);
    for sample in 0..train.sample_count() {
        stop.check()?;
        row.resize(genes, 0.0);
        train.read(sample, 0, &mut row);
        row.retain(|value| !value.is_nan());
        if !row.is_empty() {
            row.sort_unstable_by(f64::total_cmp);
            for (rank, sum) in sums.iter_mut().enumerate() {
                *sum += quantile(&row, rank as f64 / (genes - 1).max(1) as f64);
            }
            count += 1.0;
        }
    }
    Ok(FittedStep::Quantile(sums.iter().map(|sum| sum / count.max(1.0)).collect()))
}
