//! Follows the path from one λ to the next.

use std::num::NonZeroUsize;

use genebag_core::{Matrix, Samples, Stop};

use crate::columns::Columns;
use crate::exact::ExactGradients;
use crate::linear::Linear;
use crate::penalty::Penalty;
use crate::response::Response;
use crate::screen::{Screen, Sketch};
use crate::solver::{Solver, Start};
use crate::vector::values;
use crate::{Error, Step};

/// A gene joins the working set at this share of the gradient that it needs for a weight. Most
/// genes are then there before they are needed, and a step is seldom solved twice.
const JOINS_AT: f64 = 0.95;

pub(crate) struct Tracer<'a> {
    samples: &'a dyn Samples,
    response: &'a Response,
    stop: &'a Stop,
    /// One for each score.
    screens: Vec<Screen<'a>>,
    columns: Columns,
    /// Each gene's column, if it has been read.
    places: Vec<Option<NonZeroUsize>>,
    solver: Solver,
    has_started: bool,
}

impl<'a> Tracer<'a> {
    pub(crate) fn new(
        samples: &'a dyn Samples,
        sketch: &'a Sketch,
        response: &'a Response,
        stop: &'a Stop,
    ) -> Self {
        Self {
            samples,
            response,
            stop,
            screens: response
                .scored_classes()
                .map(|_| Screen::new(sketch, &response.weights))
                .collect(),
            columns: Columns::new(samples.sample_count()),
            places: vec![None; samples.gene_count()],
            solver: Solver::new(response, &response.prior_scores()),
            has_started: false,
        }
    }

    /// The model without genes, at the smallest λ for which it is optimal.
    pub(crate) fn first_step(&mut self, alpha: f64, tolerance: f64) -> Step {
        let mut genes = Vec::new();
        for (score, screen) in self.screens.iter_mut().enumerate() {
            let residuals = self.response.prior_residuals(score);
            let floor = screen.floor_of_largest(&residuals);
            genes.extend(screen.candidates(&residuals, floor, floor, &[]));
        }
        genes.sort_unstable();
        genes.dedup();
        let without_weights = |genes: Vec<usize>| {
            let weights = Matrix::zeros(self.screens.len(), genes.len());
            Linear::new(genes.into(), weights, self.response.prior_scores())
        };
        let exact = ExactGradients::new(self.samples, self.response, &without_weights(genes));
        let largest =
            exact.gradients.as_slice().iter().map(|gradient| gradient.abs()).fold(0.0, f64::max);
        let penalty = Penalty::first(largest, alpha, tolerance);
        let (model, gene_count) = (without_weights(Vec::new()), self.samples.gene_count());
        Step { penalty, gene_count, model, converged: true }
    }

    /// The model at the next λ.
    pub(crate) fn step(&mut self, penalty: Penalty) -> Result<Step, Error> {
        let mut start = if self.has_started { Start::Extrapolated } else { Start::Fresh };
        self.has_started = true;
        let converged = loop {
            let converged = self.solver.solve(&self.columns, penalty, start, self.stop)?;
            let mut has_violators = false;
            for score in 0..self.screens.len() {
                has_violators |= self.admit_genes(score, penalty)?;
            }
            if !has_violators {
                break converged;
            }
            start = Start::Resumed;
        };
        let model = self.solver.model(&self.columns, false)?;
        Ok(Step { penalty, gene_count: self.samples.gene_count(), model, converged })
    }

    /// Adds to a score's working set the genes that need a weight, or soon will. Returns whether
    /// any needs one now.
    fn admit_genes(&mut self, score: usize, penalty: Penalty) -> Result<bool, Error> {
        let (threshold, near) = (penalty.lasso(), JOINS_AT * penalty.lasso());
        let held = self.solver.genes(score, &self.columns);
        let residuals = values(self.solver.residuals(score));
        let genes = self.screens[score].candidates(residuals, threshold, near, &held);
        let places = self.places_of(&genes)?;

        let mut has_violators = false;
        for (&place, gradient) in
            places.iter().zip(self.solver.gradients(score, &self.columns, &places))
        {
            if gradient.abs() > near {
                self.solver.admit(score, &self.columns, place, 0.0);
                has_violators |= gradient.abs() > threshold + penalty.allowance();
            }
        }
        Ok(has_violators)
    }

    /// The genes' columns, which are read on first use.
    fn places_of(&mut self, genes: &[usize]) -> Result<Vec<usize>, Error> {
        let mut unread = Vec::new();
        let mut places = Vec::with_capacity(genes.len());
        for &gene in genes {
            if self.places[gene].is_none() {
                self.places[gene] = NonZeroUsize::new(self.columns.list.len() + unread.len());
                unread.push(gene);
            }
            places.extend(self.places[gene].map(usize::from));
        }
        self.columns.read(self.samples, &self.response.weights, &unread, self.stop)?;
        Ok(places)
    }
}
