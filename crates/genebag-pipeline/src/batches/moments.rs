//! A batch's means and deviations, and the rules for a batch of few samples.

use genebag_core::{Matrix, vectorised};

use super::scaling::Scaling;

/// A deviation from fewer values is so often far too small that it would blow up new samples.
const FEWEST_FOR_DEVIATION: f64 = 10.0;
/// A deviation below this share of the mean is rounding.
const ROUNDING: f64 = 1e-12;

/// Each gene's moments in some samples, over the values that are not missing.
pub(crate) struct Moments {
    counts: Vec<f64>,
    means: Vec<f64>,
    /// The sums of squares around the means.
    squares: Vec<f64>,
    /// The samples less one. As in `gene-z`, a missing value counts as one that equals the mean,
    /// so that a gene has the same variance in every batch once it is filled in.
    freedom: f64,
}

impl Moments {
    pub(crate) fn of(values: &Matrix, rows: &[usize]) -> Self {
        let [mut counts, mut means, mut squares] = [(); 3].map(|()| vec![0.0; values.columns()]);
        vectorised(
            #[inline(always)]
            || {
                for &row in rows {
                    add_values(values.row(row), &mut counts, &mut means);
                }
                for (sum, count) in means.iter_mut().zip(&counts) {
                    *sum /= count.max(1.0);
                }
                for &row in rows {
                    add_squares(values.row(row), &means, &mut squares);
                }
            },
        );
        Self { counts, means, squares, freedom: (rows.len() as f64 - 1.0).max(1.0) }
    }

    /// By the samples' own deviations, however few they are.
    pub(crate) fn own_scaling(&self) -> Scaling {
        self.scaling_by(|gene| self.deviation(gene))
    }

    /// For the training samples of a batch. A gene with few values takes the pooled deviation.
    pub(crate) fn training_scaling(&self, pooled: &PooledDeviations) -> Scaling {
        self.scaling_by(|gene| match self.counts[gene] {
            0.0 => 0.0,
            ..FEWEST_FOR_DEVIATION => pooled.deviation(gene),
            _ => self.deviation(gene),
        })
    }

    /// For further samples of that batch. They also differ from its mean by that mean's error,
    /// whose variance is 1/k of theirs. Without this, the samples of small batches would spread
    /// more widely than the others, and give their batch away.
    pub(crate) fn test_scaling(&self, training: &Scaling) -> Scaling {
        let shrunk = |(factor, count): (&f64, &f64)| factor / (1.0 + 1.0 / count).sqrt();
        let factors = training.factors.iter().zip(&self.counts).map(shrunk).collect();
        Scaling { means: training.means.clone(), factors }
    }

    fn deviation(&self, gene: usize) -> f64 {
        (self.squares[gene] / self.freedom).sqrt()
    }

    fn scaling_by(&self, deviation: impl Fn(usize) -> f64) -> Scaling {
        let factor = |(gene, mean): (usize, &f64)| {
            let deviation = deviation(gene);
            if deviation > ROUNDING * mean.abs() { 1.0 / deviation } else { 0.0 }
        };
        let factors = self.means.iter().enumerate().map(factor).collect();
        Scaling { means: self.means[..].into(), factors }
    }
}

#[inline(always)]
fn add_values(row: &[f64], counts: &mut [f64], sums: &mut [f64]) {
    for (&value, (count, sum)) in row.iter().zip(counts.iter_mut().zip(sums)) {
        *count += if value.is_nan() { 0.0 } else { 1.0 };
        *sum += if value.is_nan() { 0.0 } else { value };
    }
}

#[inline(always)]
fn add_squares(row: &[f64], means: &[f64], squares: &mut [f64]) {
    for (&value, (&mean, sum)) in row.iter().zip(means.iter().zip(squares)) {
        *sum += if value.is_nan() { 0.0 } else { (value - mean) * (value - mean) };
    }
}

/// Each gene's deviation from its batches' means, over all batches.
pub(crate) struct PooledDeviations {
    squares: Vec<f64>,
    freedom: Vec<f64>,
}

impl PooledDeviations {
    pub(crate) fn new(genes: usize) -> Self {
        Self { squares: vec![0.0; genes], freedom: vec![0.0; genes] }
    }

    pub(crate) fn add(&mut self, batch: &Moments) {
        for (gene, &count) in batch.counts.iter().enumerate() {
            if count > 1.0 {
                self.squares[gene] += batch.squares[gene];
                self.freedom[gene] += batch.freedom;
            }
        }
    }

    fn deviation(&self, gene: usize) -> f64 {
        (self.squares[gene] / self.freedom[gene].max(1.0)).sqrt()
    }
}
