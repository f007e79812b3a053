//! The level to which `floor` raises values.

use genebag_core::{Matrix, RowSummary, Samples, vectorised};
use rayon::prelude::*;

use crate::quartile::{self, Quartile};
use crate::rescaling::{UNLIMITED, standardising};
use crate::rows::RowReader;
use crate::{Error, FittedStep};

/// Values that are compared at a time.
const LANES: usize = 32;

/// Fits on plain values or, given a base, on their logs, where log(`f64::MIN_POSITIVE`) stands for
/// every value that was not positive.
pub(crate) fn fit(train: &dyn Samples, log_base: Option<f64>) -> Result<FittedStep, Error> {
    let zero = zero(log_base);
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
        let Quartile { below, above, share } =
            quartile::lower(train, zero).ok_or(Error::NothingPositive)?;
        match log_base {
            Some(base) => below + (1.0 + share * (base.powf(above - below) - 1.0)).log(base),
            None => below + share * (above - below),
        }
    };
    Ok(FittedStep::Clip { low, high: f64::MAX })
}

/// Empty if a sample's values are too large to have a deviation.
pub(crate) fn summaries(values: &Matrix, log_base: Option<f64>) -> Vec<RowSummary> {
    let summaries = (0..values.rows()).into_par_iter().map(|sample| {
        let row = values.row(sample);
        let standardising = standardising(row, UNLIMITED).ok()?;
        Some(RowSummary { lowest: lowest(row), standardising, near_quartile: None })
    });
    let mut summaries: Vec<RowSummary> = summaries.collect::<Option<_>>().unwrap_or_default();
    let zero = zero(log_base);
    if summaries.iter().any(|summary| summary.lowest <= zero) {
        for (summary, band) in summaries.iter_mut().zip(quartile::bands(values, zero)) {
            summary.near_quartile = Some(band);
        }
    }
    summaries
}

/// The values above this are the positive ones.
fn zero(log_base: Option<f64>) -> f64 {
    log_base.map_or(0.0, |base| (2.0 * f64::MIN_POSITIVE).log(base))
}

/// Passes over missing values.
fn lowest(row: &[f64]) -> f64 {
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
