//! A few hundred genes that stand for all, and the arithmetic that the checks do on them.

use genebag_core::{Labels, Matrix, Samples};
use genebag_linalg::{add_scaled, dot};
use genebag_prep::Scale;

/// An artefact that touches the whole matrix shows as well in this many genes.
pub(crate) const SKETCH_GENES: usize = 512;

/// An even spread of the genes.
pub(crate) struct Sketch {
    /// The gene of each column.
    pub(crate) genes: Vec<usize>,
    /// As they were given.
    pub(crate) raw: Matrix,
    /// Logged if they need it, and standardised. Constant genes are left out.
    pub(crate) standardised: Matrix,
}

impl Sketch {
    pub(crate) fn new(values: &Matrix, genes: &[usize], scale: Scale) -> Self {
        let genes = spread(genes, SKETCH_GENES);
        let raw = gathered(values, &genes);
        let standardised =
            if scale.needs_log() { standardised(&logarithms(&raw)) } else { standardised(&raw) };
        Self { genes, raw, standardised }
    }

    /// What is particular to each sample: without its own level and its class's means.
    pub(crate) fn residuals(&self, labels: &Labels) -> Matrix {
        without_class_means(centred_samples(self.standardised.clone()), labels)
    }
}

pub(crate) fn without_class_means(mut values: Matrix, labels: &Labels) -> Matrix {
    let mut means = Matrix::zeros(labels.class_count(), values.columns());
    let sizes = labels.class_sizes();
    for (sample, &class) in labels.classes().iter().enumerate() {
        add_scaled(means.row_mut(class), 1.0 / sizes[class] as f64, values.row(sample));
    }
    for (sample, &class) in labels.classes().iter().enumerate() {
        add_scaled(values.row_mut(sample), -1.0, means.row(class));
    }
    values
}

/// Up to `count` items, evenly spaced.
pub(crate) fn spread(items: &[usize], count: usize) -> Vec<usize> {
    let count = count.min(items.len());
    (0..count).map(|index| items[index * items.len() / count]).collect()
}

pub(crate) fn gathered(samples: &dyn Samples, genes: &[usize]) -> Matrix {
    let mut picked = Matrix::zeros(samples.sample_count(), genes.len());
    for sample in 0..picked.rows() {
        samples.gather(sample, genes, picked.row_mut(sample));
    }
    picked
}

/// One gene's values that are not missing.
pub(crate) fn column(values: &Matrix, gene: usize) -> Vec<f64> {
    values.iter_rows().map(|row| row[gene]).filter(|value| !value.is_nan()).collect()
}

/// The value with this share of the others below it; NaN if there are none.
pub(crate) fn quantile(values: &mut [f64], share: f64) -> f64 {
    let Some(last) = values.len().checked_sub(1) else { return f64::NAN };
    *values.select_nth_unstable_by((last as f64 * share).round() as usize, f64::total_cmp).1
}

/// The mean and the standard deviation of the values that are not missing.
pub(crate) fn moments(values: &[f64]) -> (f64, f64) {
    let present = || values.iter().filter(|value| !value.is_nan());
    let count = present().count() as f64;
    let mean = present().sum::<f64>() / count;
    (mean, (present().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0)).sqrt())
}

/// Where some values are not positive, a low one is added to all.
fn logarithms(raw: &Matrix) -> Matrix {
    let mut offset = 0.0;
    if raw.as_slice().iter().any(|&value| value <= 0.0) {
        let mut positive = raw.as_slice().to_vec();
        positive.retain(|&value| value > 0.0);
        offset = quantile(&mut positive, 0.1);
    }
    let mut logs = raw.clone();
    for value in logs.as_mut_slice().iter_mut().filter(|value| !value.is_nan()) {
        *value = (value.max(0.0) + offset).log2();
    }
    logs
}

/// The genes that vary, each with mean 0 and deviation 1. A missing value becomes 0.
pub(crate) fn standardised(values: &Matrix) -> Matrix {
    let mut varying = Vec::new();
    for (gene, own) in values.transposed().iter_rows().enumerate() {
        let (mean, deviation) = moments(own);
        if deviation.is_finite() && deviation > 1e-9 * mean.abs() {
            varying.push((gene, mean, deviation));
        }
    }
    Matrix::from_fn(values.rows(), varying.len(), |sample, column| {
        let (gene, mean, deviation) = varying[column];
        let value = values[(sample, gene)];
        if value.is_nan() { 0.0 } else { (value - mean) / deviation }
    })
}

pub(crate) fn centred_samples(mut values: Matrix) -> Matrix {
    for sample in 0..values.rows() {
        let row = values.row_mut(sample);
        let mean = row.iter().sum::<f64>() / row.len() as f64;
        row.iter_mut().for_each(|value| *value -= mean);
    }
    values
}

/// Gives each sample length 1, so that the product of two is their cosine.
pub(crate) fn unit_samples(mut values: Matrix) -> Matrix {
    for sample in 0..values.rows() {
        let row = values.row_mut(sample);
        let length = dot(row, row).sqrt();
        row.iter_mut().for_each(|value| *value = if length > 1e-9 { *value / length } else { 0.0 });
    }
    values
}
