//! Minimises the objective at one λ over a working set of genes, by conjugate gradients.

mod likelihood;

use genebag_core::{Matrix, Stop};

use crate::columns::Column;
use crate::penalty::Penalty;
use crate::response::Response;
use crate::vector::{LANES, Lanes, add_scaled, dot};
use crate::{Error, Step};
use likelihood::Likelihood;

const MOST_ITERATIONS: usize = 20_000;

/// One weight of one score. Without a column it is the intercept.
#[derive(Clone, Copy, Default)]
struct Term {
    score: usize,
    column: Option<usize>,
    weight: f64,
    descent: f64,
    scaled: f64,
    direction: f64,
    change: f64,
    lasso: f64,
    ridge: f64,
    allowance: f64,
}

pub(crate) struct Solver<'a> {
    terms: Vec<Term>,
    likelihood: Likelihood<'a>,
    ones: Vec<Lanes>,
    change: Vec<Vec<Lanes>>,
}

impl<'a> Solver<'a> {
    pub(crate) fn new(response: &'a Response, intercepts: &[f64]) -> Self {
        let ones = vec![Lanes([1.0; LANES]); response.weights.len().div_ceil(LANES)];
        let change = vec![ones.clone(); intercepts.len()];
        let mut terms = Vec::new();
        for (score, &change) in intercepts.iter().enumerate() {
            terms.push(Term { score, change, ..Term::default() });
        }
        Self { terms, likelihood: Likelihood::new(response), ones, change }
    }

    /// Adds a term, whose weight takes effect at the next [`Self::apply`].
    pub(crate) fn admit(&mut self, score: usize, column: usize, change: f64) {
        self.terms.push(Term { score, column: Some(column), change, ..Term::default() });
    }

    pub(crate) fn gradient(&self, score: usize, column: &Column) -> f64 {
        f64::from(dot(&column.values, &self.likelihood.residuals[score])) * column.deviation
    }

    fn project(&mut self, columns: &[Column]) {
        self.change.iter_mut().for_each(|change| change.fill(Lanes::ZERO));
        for term in self.terms.iter().filter(|term| term.change != 0.0) {
            let values = term.column.map_or(&self.ones[..], |column| &columns[column].values);
            add_scaled(&mut self.change[term.score], term.change as f32, values);
        }
    }

    pub(crate) fn apply(&mut self, columns: &[Column]) {
        self.project(columns);
        self.likelihood.shift(&self.change);
        for term in &mut self.terms {
            term.weight += std::mem::take(&mut term.change);
        }
    }

    pub(crate) fn solve(
        &mut self,
        columns: &[Column],
        penalty: Penalty,
        stop: &Stop,
    ) -> Result<bool, Error> {
        let mut strictest = penalty.tolerance;
        for term in self.terms.iter_mut().rev() {
            term.allowance = strictest.max(1e-7);
            if let Some(column) = term.column {
                let deviation = columns[column].deviation;
                term.lasso = penalty.lasso() / deviation;
                term.ridge = penalty.ridge() / deviation / deviation;
                term.allowance = (penalty.allowance() / deviation).max(1e-7);
                strictest = strictest.min(term.allowance);
            }
        }
        let mut last_norm = f64::INFINITY;
        for _ in 0..MOST_ITERATIONS {
            stop.check()?;
            let (mut norm, mut overlap, mut optimal) = (0.0, 0.0, true);
            for term in &mut self.terms {
                let values = term.column.map_or(&self.ones[..], |column| &columns[column].values);
                let pull = f64::from(dot(values, &self.likelihood.residuals[term.score]));
                let smooth = pull - term.ridge * term.weight;
                let descent = if term.weight == 0.0 {
                    smooth - smooth.clamp(-term.lasso, term.lasso)
                } else {
                    smooth - term.lasso.copysign(term.weight)
                };
                term.scaled =
                    descent / (self.likelihood.variances[term.score] + term.ridge + 1e-12);
                norm += term.scaled * descent;
                overlap += term.scaled * term.descent;
                term.descent = descent;
                optimal &= descent.abs() <= term.allowance;
            }
            if optimal {
                return Ok(true);
            }
            let momentum = ((norm - overlap) / last_norm).max(0.0);
            last_norm = norm;
            if !self.descend(columns, momentum) && !self.descend(columns, 0.0) {
                break;
            }
        }
        Ok(false)
    }

    fn descend(&mut self, columns: &[Column], momentum: f64) -> bool {
        let (mut slope, mut ridge, mut first_zero) = (0.0, 0.0, f64::INFINITY);
        for term in &mut self.terms {
            term.direction = term.scaled + momentum * term.direction;
            if term.weight == 0.0 && term.direction * term.descent <= 0.0 {
                term.direction = 0.0;
            }
            if term.lasso > 0.0 && term.weight * term.direction < 0.0 {
                first_zero = first_zero.min(-term.weight / term.direction);
            }
            term.change = term.direction;
            slope += term.direction * term.descent;
            ridge += term.ridge * term.direction * term.direction;
        }
        self.project(columns);
        let (curvature, reach) = self.likelihood.curvature(&self.change);
        let mut length = (slope / (curvature + ridge)).min(1.0 / reach);
        for _ in 0..if slope > 0.0 { 2 } else { 0 } {
            let mut gain = 0.0;
            for term in &mut self.terms {
                term.change = length * term.direction;
                let shrinks = term.lasso > 0.0 && term.weight * term.direction < 0.0;
                if shrinks && length >= -term.weight / term.direction {
                    term.change = -term.weight;
                }
                gain += term.change * (term.descent - 0.5 * term.ridge * term.change);
            }
            self.project(columns);
            let (curvature, reach) = self.likelihood.curvature(&self.change);
            if reach <= 1.1 && gain > 0.75 * curvature {
                self.apply(columns);
                return true;
            }
            length = length.min(first_zero);
        }
        self.terms.iter_mut().for_each(|term| term.change = 0.0);
        false
    }

    /// The model on the genes' own scale.
    pub(crate) fn step(
        &self,
        columns: &[Column],
        gene_count: usize,
        penalty: Penalty,
        converged: bool,
    ) -> Result<Step, Error> {
        let in_use = || self.terms.iter().filter(|term| term.weight != 0.0);
        let mut genes: Vec<usize> =
            in_use().filter_map(|term| Some(columns[term.column?].gene)).collect();
        genes.sort_unstable();
        genes.dedup();
        let mut intercepts = vec![0.0; self.change.len()];
        let mut weights = Matrix::zeros(intercepts.len(), genes.len());
        for term in in_use() {
            let Some(column) = term.column.map(|column| &columns[column]) else {
                intercepts[term.score] += term.weight;
                continue;
            };
            let weight = term.weight / column.deviation;
            weights[(term.score, genes.partition_point(|&gene| gene < column.gene))] = weight;
            intercepts[term.score] -= weight * column.mean;
        }
        if intercepts.len() > 1 {
            let mean = intercepts.iter().sum::<f64>() / intercepts.len() as f64;
            intercepts.iter_mut().for_each(|intercept| *intercept -= mean);
        }
        if !intercepts.iter().all(|intercept| intercept.is_finite()) {
            return Err(Error::NotFinite);
        }
        Ok(Step { penalty, gene_count, genes, weights, intercepts, converged })
    }
}
