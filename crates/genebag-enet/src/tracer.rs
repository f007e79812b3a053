//! Follows the path from one λ to the next.

use genebag_core::{Samples, Stop};

use crate::columns::{Column, read_columns};
use crate::penalty::Penalty;
use crate::response::Response;
use crate::solver::Solver;
use crate::{Error, Step};

pub(crate) struct Tracer<'a> {
    columns: Vec<Column>,
    /// The scores and columns that are not in the solver's working set.
    outside: Vec<(usize, usize)>,
    solver: Solver<'a>,
    first: Penalty,
    step: usize,
    converged: bool,
    stop: &'a Stop,
}

impl<'a> Tracer<'a> {
    pub(crate) fn start(
        samples: &'a dyn Samples,
        response: &'a Response,
        alpha: f64,
        tolerance: f64,
        stop: &'a Stop,
    ) -> Result<Self, Error> {
        stop.check()?;
        let genes: Vec<usize> = (0..samples.gene_count()).collect();
        let mut columns = Vec::new();
        read_columns(samples, &response.weights, &genes, &mut columns)?;
        let mut solver = Solver::new(response, &response.prior_scores());
        solver.apply(&columns);
        let (mut outside, mut largest) = (Vec::new(), 0.0_f64);
        for score in 0..response.score_count() {
            for (index, column) in columns.iter().enumerate() {
                outside.push((score, index));
                largest = largest.max(solver.gradient(score, column).abs());
            }
        }
        let first = Penalty::first(largest, alpha, tolerance);
        Ok(Self { columns, outside, solver, first, step: 0, converged: true, stop })
    }

    pub(crate) fn advance(&mut self) -> Result<(), Error> {
        self.step += 1;
        let penalty = self.first.at_step(self.step);
        loop {
            self.converged = self.solver.solve(&self.columns, penalty, self.stop)?;
            let before = self.outside.len();
            self.outside.retain(|&(score, column)| {
                let enters =
                    self.solver.gradient(score, &self.columns[column]).abs() > penalty.lasso();
                if enters {
                    self.solver.admit(score, column, 0.0);
                }
                !enters
            });
            if self.outside.len() == before {
                return Ok(());
            }
        }
    }

    pub(crate) fn step(&self) -> Result<Step, Error> {
        self.solver.step(
            &self.columns,
            self.columns.len(),
            self.first.at_step(self.step),
            self.converged,
        )
    }
}
