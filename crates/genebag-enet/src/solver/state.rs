use pulp::Simd;

use super::likelihood::Likelihood;
use super::products::combine;
use super::working_set::{Terms, WorkingSet};
use crate::columns::Columns;
use crate::response::Response;
use crate::vector::Lanes;

/// A model on its way to the optimum.
pub(crate) struct Solver {
    /// One for each score.
    pub(super) sets: Vec<WorkingSet>,
    pub(super) likelihood: Likelihood,
    /// The smallest standardised gradient that can be told from rounding errors.
    pub(super) resolution: f32,
    pub(super) buffer: Vec<(usize, f32)>,
}

impl Solver {
    /// A model without genes. Its intercepts are those for centred genes.
    pub(crate) fn new(response: &Response, intercepts: &[f64]) -> Self {
        Self {
            sets: intercepts
                .iter()
                .map(|&value| WorkingSet::with_intercept(value as f32))
                .collect(),
            likelihood: Likelihood::new(response),
            resolution: response.resolution() as f32,
            buffer: Vec::new(),
        }
    }

    /// Lets a score use a column. A `weight` other than 0 needs a fresh start of the solver.
    pub(crate) fn admit(&mut self, score: usize, columns: &Columns, place: usize, weight: f64) {
        let deviation = columns.list[place].deviation;
        self.sets[score].admit(place, (1.0 / deviation) as f32, (weight * deviation) as f32);
    }

    /// The genes in a score's working set.
    pub(crate) fn genes(&self, score: usize, columns: &Columns) -> Vec<usize> {
        self.sets[score].places[1..].iter().map(|&place| columns.list[place].gene).collect()
    }

    /// Weight × (outcome − probability) for each sample, and then zeros.
    pub(crate) fn residuals(&self, score: usize) -> &[Lanes] {
        &self.likelihood.scores[score].residuals
    }

    /// Sets the change of the samples' scores to the columns times the terms' `field`.
    #[inline(always)]
    pub(super) fn project<S: Simd>(
        &mut self,
        simd: S,
        columns: &Columns,
        field: impl Fn(&Terms) -> &Lanes,
    ) {
        for (set, score) in self.sets.iter().zip(&mut self.likelihood.scores) {
            score.change.fill(Lanes::default());
            combine(simd, &columns.list, set.nonzero(&field, &mut self.buffer), &mut score.change);
        }
    }
}
