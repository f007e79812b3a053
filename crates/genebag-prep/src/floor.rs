//! The level to which `floor` raises values.

use genebag_core::{Samples, vectorised};

use crate::rows::RowReader;
use crate::{Error, FittedStep};

/// Values that are compared at a time.
const LANES: usize = 32;

/// Fits on plain values or, given a base, on their logs, where log(`f64::MIN_POSITIVE`) stands for
/// every value that was not positive.
pub(crate) fn fit(train: &dyn Samples, log_base: Option<f64>) -> Result<FittedStep, Error> {
    let zero = log_base.map_or(0.0, |base| (2.0 * f64::MIN_POSITIVE).log(base));
    let (rows, mut copy) = (RowReader::new(train), Vec::new());
    let mut minimum = f64::INFINITY;
    for sample in 0..train.sample_count() {
        minimum = minimum.min(match train.summary(sample) {
            Some(summary) => summary.lowest,
            None => lowest(rows.row(sample, &mut copy)),
        });
        if minimum <= zero {
            break;
        }
    }
    let low = if minimum > zero && minimum.is_finite() {
        minimum
    } else {
        let (below, above, share) = lower_quartile(train, zero).ok_or(Error::NothingPositive)?;
        match log_base {
            Some(base) => below + (1.0 + share * (base.powf(above - below) - 1.0)).log(base),
            None => below + share * (above - below),
        }
    };
    Ok(FittedStep::Clip { low, high: f64::MAX })
}

/// Passes over missing values.
pub(crate) fn lowest(row: &[f64]) -> f64 {
    let (chunks, rest) = row.as_chunks::<LANES>();
    let lower = |value: f64, lowest: f64| if value < lowest { value } else { lowest };
    let lanes = vectorised(
        #[inline(always)]
        move || {
            let mut lanes = [f64::INFINITY; LANES];
            for chunk in chunks {
                for lane in 0..LANES {
                    lanes[lane] = lower(chunk[lane], lanes[lane]);
                }
            }
            lanes
        },
    );
    lanes.iter().chain(rest).fold(f64::INFINITY, |lowest, &value| lower(value, lowest))
}

/// The two values around the lower quartile of those above `zero`, and the share of the way between.
///
/// A spread of probes brackets the quartile, so that only the values inside are copied. The result
/// is exact: a bracket that misses is widened.
fn lower_quartile(train: &dyn Samples, zero: f64) -> Option<(f64, f64, f64)> {
    const PROBES: usize = 1024;
    let (rows, mut copy) = (RowReader::new(train), Vec::new());
    let mut probes: Vec<f64> = (0..PROBES)
        .map(|probe| rows.value(probe % train.sample_count(), probe * train.gene_count() / PROBES))
        .filter(|&value| value > zero)
        .collect();
    probes.sort_unstable_by(f64::total_cmp);
    let centre = probes.len() / 4;
    let mut reach = 40;
    loop {
        let low = centre.checked_sub(reach).map_or(zero.next_up(), |index| probes[index]);
        let high = probes.get(centre + reach).copied().unwrap_or(f64::INFINITY);
        let (mut total, mut below, mut inside) = (0, 0, Vec::new());
        for sample in 0..train.sample_count() {
            let row = rows.row(sample, &mut copy);
            let (positive, from_low) = count_above(row, zero, low);
            total += positive;
            below += positive - from_low;
            copy_between(row, low, high, &mut inside);
        }
        let last = total.checked_sub(1)?;
        let (first, second) = (last / 4, last.div_ceil(4));
        if below <= first && second < below + inside.len() {
            let (_, &mut lower, higher) =
                inside.select_nth_unstable_by(first - below, f64::total_cmp);
            let upper = if first == second { lower } else { lowest(higher) };
            return Some((lower, upper, (last % 4) as f64 / 4.0));
        }
        reach *= 4;
    }
}

/// How many values lie above `zero`, and how many at `low` or above.
fn count_above(row: &[f64], zero: f64, low: f64) -> (usize, usize) {
    vectorised(
        #[inline(always)]
        move || {
            let (mut positive, mut from_low) = (0, 0);
            for &value in row {
                positive += usize::from(value > zero);
                from_low += usize::from(value >= low);
            }
            (positive, from_low)
        },
    )
}

/// Few values are wanted, so they are first marked in the bits of a word, without a branch.
fn copy_between(row: &[f64], low: f64, high: f64, inside: &mut Vec<f64>) {
    let is_inside = move |value: f64| (value >= low) & (value <= high);
    let (chunks, rest) = row.as_chunks::<64>();
    inside.extend(rest.iter().filter(|&&value| is_inside(value)));
    vectorised(
        #[inline(always)]
        move || {
            for chunk in chunks {
                let mut marks = 0_u64;
                for (bit, &value) in chunk.iter().enumerate() {
                    marks |= u64::from(is_inside(value)) << bit;
                }
                while marks != 0 {
                    inside.push(chunk[marks.trailing_zeros() as usize]);
                    marks &= marks - 1;
                }
            }
        },
    );
}
