//! A mean and a factor for each gene.

use std::sync::Arc;

use genebag_core::{Matrix, vectorised};
use genebag_prep::FittedStep;

/// What `gene-z` holds, for one batch.
#[derive(Clone, Debug)]
pub(crate) struct Scaling {
    pub(crate) means: Arc<[f64]>,
    /// One over the deviation; 0 for a gene that has none.
    pub(crate) factors: Arc<[f64]>,
}

impl Scaling {
    pub(crate) fn of_step(step: &FittedStep) -> Option<Self> {
        let FittedStep::GeneZ { means, factors } = step.clone() else { return None };
        Some(Self { means, factors })
    }

    pub(crate) fn step(&self) -> FittedStep {
        FittedStep::GeneZ { means: self.means.clone(), factors: self.factors.clone() }
    }

    /// Standardises these rows in place. A missing value becomes 0, which is its batch's mean.
    pub(crate) fn apply(&self, values: &mut Matrix, rows: &[usize]) {
        for &row in rows {
            vectorised(
                #[inline(always)]
                || standardise(values.row_mut(row), &self.means, &self.factors),
            );
        }
    }
}

#[inline(always)]
fn standardise(row: &mut [f64], means: &[f64], factors: &[f64]) {
    for (value, (&mean, &factor)) in row.iter_mut().zip(means.iter().zip(factors)) {
        *value = if value.is_nan() { 0.0 } else { (*value - mean) * factor };
    }
}
