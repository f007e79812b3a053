//! The rescalings that `log-cpm` and `sample-z` give one sample.

use genebag_core::{Rescaling, vectorised};

use crate::Error;

/// The range of values that are not clipped.
pub(crate) const UNLIMITED: (f64, f64) = (f64::NEG_INFINITY, f64::INFINITY);

/// A sample with no counts at all becomes 1 everywhere, so 0 after the log.
pub(crate) fn per_million_plus_one(sample: usize, row: &[f64]) -> Result<Rescaling, Error> {
    if let Some(gene) = row.iter().position(|&value| value < 0.0) {
        return Err(Error::NegativeCount { sample, gene, value: row[gene] });
    }
    let total = sum_present(row, |value| value);
    Ok(Rescaling { centre: 0.0, factor: if total > 0.0 { 1e6 / total } else { 0.0 }, offset: 1.0 })
}

/// For the row's values as they are once limited to a range.
pub(crate) fn standardising(row: &[f64], (low, high): (f64, f64)) -> Result<Rescaling, Error> {
    // Unlike `clamp`, this has no check that could panic in a vector loop.
    let clip = move |value: f64| {
        let value = if value < low { low } else { value };
        if value > high { high } else { value }
    };
    let square = |centre: f64| move |value: f64| (clip(value) - centre) * (clip(value) - centre);
    let mut count = row.len() as f64;
    let mut centre = sum(row, clip) / count.max(1.0);
    // Only a missing value leaves no mean, and looking for those slows the sums.
    let squares = if centre.is_nan() {
        count = sum_present(row, |_| 1.0);
        centre = sum_present(row, clip) / count.max(1.0);
        sum_present(row, square(centre))
    } else {
        sum(row, square(centre))
    };
    let factor = standardising_factor(centre, squares, count);
    if factor.is_nan() {
        Err(Error::TooLarge)
    } else {
        Ok(Rescaling { centre, factor, offset: 0.0 })
    }
}

/// One over the standard deviation, or 0 where the values differ by no more than rounding.
/// NaN if the values are too large to have one.
#[inline(always)]
pub(crate) fn standardising_factor(mean: f64, squares: f64, count: f64) -> f64 {
    let deviation = (squares / (count - 1.0).max(1.0)).sqrt();
    let factor = if deviation > 1e-12 * mean.abs() { 1.0 / deviation } else { 0.0 };
    if deviation < f64::INFINITY { factor } else { f64::NAN }
}

fn sum_present(row: &[f64], term: impl Fn(f64) -> f64 + Copy) -> f64 {
    sum(row, move |value| if value.is_nan() { 0.0 } else { term(value) })
}

/// Sums a term over the values, in lanes that the compiler vectorises.
fn sum(row: &[f64], term: impl Fn(f64) -> f64 + Copy) -> f64 {
    const LANES: usize = 32;
    let (chunks, rest) = row.as_chunks::<LANES>();
    let lanes = vectorised(
        #[inline(always)]
        move || {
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
