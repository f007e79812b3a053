//! Steps that treat each sample alone.

use genebag_core::{Samples, Stop, vectorised};

use crate::{Error, FittedStep};

/// Applies a step that needs no other sample and no list of genes to one whole sample.
pub(crate) fn apply(step: &FittedStep, sample: usize, row: &mut [f64]) -> Result<(), Error> {
    match step {
        FittedStep::Log2 | FittedStep::Log10 => {
            check_positive(sample, row)?;
            map_values(step, row);
        }
        FittedStep::LogCpm => {
            Rescaling::per_million_plus_one(sample, row)?.apply(row);
            map_values(&FittedStep::Log2, row);
        }
        FittedStep::SampleZ => Rescaling::standardising(row)?.apply(row),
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

/// (x − centre) × factor + offset.
#[derive(Clone, Copy)]
pub(crate) struct Rescaling {
    centre: f64,
    factor: f64,
    offset: f64,
}

impl Rescaling {
    /// A sample with no counts at all becomes 1 everywhere, so 0 after the log.
    pub(crate) fn per_million_plus_one(sample: usize, row: &[f64]) -> Result<Self, Error> {
        if let Some(gene) = row.iter().position(|&value| value < 0.0) {
            return Err(Error::NegativeCount { sample, gene, value: row[gene] });
        }
        let total = sum_present(row, |value| value);
        Ok(Self { centre: 0.0, factor: if total > 0.0 { 1e6 / total } else { 0.0 }, offset: 1.0 })
    }

    pub(crate) fn standardising(row: &[f64]) -> Result<Self, Error> {
        let count = sum_present(row, |_| 1.0);
        let centre = sum_present(row, |value| value) / count.max(1.0);
        let squares = sum_present(row, |value| (value - centre) * (value - centre));
        Ok(Self { centre, factor: standardising_factor(centre, squares, count)?, offset: 0.0 })
    }

    #[inline(always)]
    pub(crate) fn apply(self, values: &mut [f64]) {
        values.iter_mut().for_each(|v| *v = (*v - self.centre) * self.factor + self.offset);
    }
}

/// One over the standard deviation, or 0 where the values differ by no more than rounding.
pub(crate) fn standardising_factor(mean: f64, squares: f64, count: f64) -> Result<f64, Error> {
    let deviation = (squares / (count - 1.0).max(1.0)).sqrt();
    if !deviation.is_finite() {
        return Err(Error::TooLarge);
    }
    Ok(if deviation > 1e-12 * mean.abs() { 1.0 / deviation } else { 0.0 })
}

/// Sums a term over the values that are not missing, in lanes that the compiler vectorises.
fn sum_present(row: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    const LANES: usize = 32;
    let term = |value: f64| if value.is_nan() { 0.0 } else { term(value) };
    let (chunks, rest) = row.as_chunks::<LANES>();
    let lanes = vectorised(
        #[inline(always)]
        || {
            let mut lanes = [0.0; LANES];
            for chunk in chunks {
                for lane in 0..LANES {
                    lanes[lane] += term(chunk[lane]);
                }
            }
            lanes
        },
    );
    lanes.into_iter().chain(rest.iter().copied().map(term)).sum()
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
fn quantile(sorted: &[f64], share: f64) -> f64 {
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
