//! The genes that the solver works on, each as one run of single-precision values.

use genebag_core::Samples;

use crate::Error;
use crate::vector::{LANES, Lanes};

/// How many genes are read at once. It bounds the buffer of double-precision values.
const BATCH: usize = 64;

/// One gene, less its mean, in units of its deviation. So any scale fits single precision.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    pub(crate) gene: usize,
    pub(crate) mean: f64,
    /// It is 0 for a constant gene, whose values are then all 0.
    pub(crate) deviation: f64,
    /// One for each sample, and then zeros.
    pub(crate) values: Box<[Lanes]>,
}

/// Copies `genes`. The samples' `weights` sum to 1.
pub(crate) fn read_columns(
    samples: &dyn Samples,
    weights: &[f64],
    genes: &[usize],
    columns: &mut Vec<Column>,
) -> Result<(), Error> {
    for genes in genes.chunks(BATCH) {
        let mut rows = vec![0.0; weights.len() * genes.len()];
        for (sample, row) in rows.chunks_exact_mut(genes.len()).enumerate() {
            samples.gather(sample, genes, row);
        }
        let (means, deviations) = standardise(&mut rows, weights, genes.len());
        for (index, &gene) in genes.iter().enumerate() {
            let (mean, deviation) = (means[index], deviations[index]);
            if !(mean.is_finite() && deviation.is_finite()) {
                return Err(Error::NotFinite);
            }
            let mut values = vec![Lanes::ZERO; weights.len().div_ceil(LANES)].into_boxed_slice();
            for (lanes, rows) in values.iter_mut().zip(rows.chunks(LANES * genes.len())) {
                for (value, row) in lanes.0.iter_mut().zip(rows.chunks_exact(genes.len())) {
                    *value = row[index] as f32;
                }
            }
            columns.push(Column { gene, mean, deviation, values });
        }
    }
    Ok(())
}

/// Standardises each of the `width` genes, and returns their means and deviations.
fn standardise(rows: &mut [f64], weights: &[f64], width: usize) -> (Vec<f64>, Vec<f64>) {
    // Measured from the first sample, a constant gene is exactly 0.
    let origins = rows[..width].to_vec();
    let mut means = vec![0.0; width];
    for (row, weight) in rows.chunks_exact_mut(width).zip(weights) {
        for ((value, origin), mean) in row.iter_mut().zip(&origins).zip(&mut means) {
            *value -= origin;
            *mean += weight * *value;
        }
    }
    let mut deviations = vec![0.0; width];
    for (row, weight) in rows.chunks_exact_mut(width).zip(weights) {
        for ((value, mean), squares) in row.iter_mut().zip(&means).zip(&mut deviations) {
            *value -= mean;
            *squares += weight * *value * *value;
        }
    }
    let mut factors = vec![0.0; width];
    for gene in 0..width {
        means[gene] += origins[gene];
        deviations[gene] = f64::sqrt(deviations[gene]);
        factors[gene] = if deviations[gene] > 0.0 { 1.0 / deviations[gene] } else { 0.0 };
    }
    for row in rows.chunks_exact_mut(width) {
        for (value, factor) in row.iter_mut().zip(&factors) {
            *value *= factor;
        }
    }
    (means, deviations)
}
