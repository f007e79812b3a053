//! The genes that the solver works on, each as one run of single-precision values.

use genebag_core::{BlockReader, GeneSubset, Samples, Stop, vectorised};

use crate::Error;
use crate::vector::{Lanes, padded, values_mut};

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

/// The intercept's column of ones, and then the genes in the order in which they were read.
#[derive(Clone, Debug)]
pub(crate) struct Columns {
    pub(crate) list: Vec<Column>,
    /// The places of the genes' columns, by rising gene.
    pub(crate) by_gene: Vec<usize>,
}

impl Columns {
    /// The place of the intercept's column.
    pub(crate) const INTERCEPT: usize = 0;

    pub(crate) fn new(sample_count: usize) -> Self {
        let mut values = padded(sample_count).into_boxed_slice();
        values_mut(&mut values)[..sample_count].fill(1.0);
        let ones = Column { gene: usize::MAX, mean: 0.0, deviation: 1.0, values };
        Self { list: vec![ones], by_gene: Vec::new() }
    }

    /// Appends `genes`. The samples' `weights` sum to 1.
    pub(crate) fn read(
        &mut self,
        samples: &dyn Samples,
        weights: &[f64],
        genes: &[usize],
        stop: &Stop,
    ) -> Result<(), Error> {
        if genes.is_empty() {
            return Ok(());
        }
        self.by_gene.extend(self.list.len()..self.list.len() + genes.len());
        for genes in genes.chunks(BATCH) {
            stop.check()?;
            let mut rows = vec![0.0; weights.len() * genes.len()];
            let (batch, width) = (GeneSubset::new(samples, genes)?, genes.len());
            BlockReader::new(&batch).read(0..weights.len(), 0..width, &mut rows, width);
            let mut values = vec![0.0; weights.len()];
            for (index, &gene) in genes.iter().enumerate() {
                for (value, row) in values.iter_mut().zip(rows.chunks_exact(genes.len())) {
                    *value = row[index];
                }
                let column = vectorised(
                    #[inline(always)]
                    || Column::new(gene, &mut values, weights),
                );
                self.list.push(column?);
            }
        }
        self.by_gene.sort_by_key(|&place| self.list[place].gene);
        Ok(())
    }
}

impl Column {
    #[inline(always)]
    fn new(gene: usize, values: &mut [f64], weights: &[f64]) -> Result<Self, Error> {
        // Measured from the first sample, a constant gene is exactly 0.
        let origin = values[0];
        let offset = weighted_sum(values, weights, |value| value - origin);
        for value in values.iter_mut() {
            *value = *value - origin - offset;
        }
        let deviation = weighted_sum(values, weights, |value| value * value).sqrt();
        if !deviation.is_finite() {
            return Err(Error::NotFinite);
        }
        let factor = if deviation > 0.0 { 1.0 / deviation } else { 0.0 };
        let mut standardised = padded(values.len()).into_boxed_slice();
        for (single, value) in values_mut(&mut standardised).iter_mut().zip(values) {
            *single = (*value * factor) as f32;
        }
        Ok(Self { gene, mean: origin + offset, deviation, values: standardised })
    }
}

/// Σ weight × term(value), in eight partial sums that need not wait for each other.
#[inline(always)]
fn weighted_sum(values: &[f64], weights: &[f64], term: impl Fn(f64) -> f64) -> f64 {
    let (values, last_values) = values.as_chunks::<8>();
    let (weights, last_weights) = weights.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for (values, weights) in values.iter().zip(weights) {
        for lane in 0..8 {
            sums[lane] += weights[lane] * term(values[lane]);
        }
    }
    let last = last_values.iter().zip(last_weights).map(|(&value, weight)| weight * term(value));
    sums.into_iter().chain(last).sum()
}
