//! The level to which `floor` raises values.

use genebag_core::{Samples, vectorised};

use crate::{Error, FittedStep};

/// Fits on plain values or, given a base, on their logs, where log(`f64::MIN_POSITIVE`) stands for
/// every value that was not positive.
pub(crate) fn fit(train: &dyn Samples, log_base: Option<f64>) -> Result<FittedStep, Error> {
    let zero = log_base.map_or(0.0, |base| (2.0 * f64::MIN_POSITIVE).log(base));
    let mut lowest = vec![f64::INFINITY; train.gene_count()];
    for_each_row(train, |row| {
        for (lowest, &value) in lowest.iter_mut().zip(row) {
            *lowest = if value < *lowest { value } else { *lowest };
        }
    });
    let minimum = lowest.into_iter().fold(f64::INFINITY, f64::min);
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

fn for_each_row(train: &dyn Samples, mut visit: impl FnMut(&[f64])) {
    let mut row = vec![0.0; train.gene_count()];
    for sample in 0..train.sample_count() {
        train.read(sample, 0, &mut row);
        vectorised(
            #[inline(always)]
            || visit(&row),
        );
    }
}

/// The two values around the lower quartile of those above `zero`, and the share of the way between.
///
/// A spread of probes brackets the quartile, so that only the values inside are copied. The result
/// is exact: a bracket that misses is widened.
fn lower_quartile(train: &dyn Samples, zero: f64) -> Option<(f64, f64, f64)> {
    const PROBES: usize = 1024;
    let mut probes: Vec<f64> = (0..PROBES)
        .map(|probe| {
            let mut value = [0.0];
            train.read(
                probe % train.sample_count(),
                probe * train.gene_count() / PROBES,
                &mut value,
            );
            value[0]
        })
        .filter(|&value| value > zero)
        .collect();
    probes.sort_unstable_by(f64::total_cmp);
    let centre = probes.len() / 4;
    let mut reach = 40;
    loop {
        let low = centre.checked_sub(reach).map_or(zero.next_up(), |index| probes[index]);
        let high = probes.get(centre + reach).copied().unwrap_or(f64::INFINITY);
        let (mut total, mut below, mut inside) = (0, 0, Vec::new());
        for_each_row(train, |row| {
            let mut end = inside.len();
            inside.resize(end + row.len(), 0.0);
            for &value in row {
                total += usize::from(value > zero);
                below += usize::from((value > zero) & (value < low));
                inside[end] = value;
                end += usize::from((value >= low) & (value <= high));
            }
            inside.truncate(end);
        });
        let last = total.checked_sub(1)?;
        let (first, second) = (last / 4, last.div_ceil(4));
        if below <= first && second < below + inside.len() {
            let mut nth =
                |rank: usize| *inside.select_nth_unstable_by(rank - below, f64::total_cmp).1;
            return Some((nth(first), nth(second), (last % 4) as f64 / 4.0));
        }
        reach *= 4;
    }
}
