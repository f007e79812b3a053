use genebag_core::{Error as Shape, Labels, Samples, Stop};

use crate::columns::Columns;
use crate::response::Response;
use crate::solver::{Solver, Start};
use crate::{Error, Step};

/// Fits one step again under other sample weights, such as a bag's counts: at its λ, and on its
/// genes only. It holds one copy of those genes, which any number of threads can share.
///
/// ```
/// use genebag_core::{Labels, Matrix, Stop};
/// use genebag_enet::{ElasticNet, Refit};
///
/// let training = Matrix::from_rows(&[[0.0, 1.0], [1.0, 2.0], [4.0, 2.0], [5.0, 1.0]])?;
/// let labels = Labels::from_positive(&[false, false, true, true]);
/// let path = ElasticNet::default().fit(&training, &labels)?;
///
/// let refit = Refit::new(&training, &labels, &path.steps()[50])?;
/// let bag = refit.fit(&[2.0, 0.0, 1.0, 1.0], &Stop::new())?;
/// assert_eq!(bag.genes(), path.steps()[50].genes());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Refit {
    start: Step,
    labels: Labels,
    columns: Columns,
}

impl Refit {
    /// Copies the genes that `step` uses.
    ///
    /// # Errors
    /// If the samples, the labels and the step do not fit together, a class has no sample, or a
    /// value is missing or too large.
    pub fn new(samples: &dyn Samples, labels: &Labels, step: &Step) -> Result<Self, Error> {
        Shape::check_size("labels", samples.sample_count(), labels.len())?;
        Shape::check_size("genes", step.gene_count, samples.gene_count())?;
        let response = Response::new(labels, None)?;
        Shape::check_size("classes", step.intercepts().len().max(2), labels.class_count())?;
        let mut columns = Columns::new(labels.len());
        columns.read(samples, &response.weights, step.genes(), &Stop::new())?;
        Ok(Self { start: step.clone(), labels: labels.clone(), columns })
    }

    /// The model for these sample weights, of which only the ratios matter. It lists the same genes
    /// as the step, though some may now have no weight. It depends on no earlier call.
    ///
    /// # Errors
    /// If there is not one finite weight of at least 0 for each sample, a class has no weight, or
    /// a stop is requested.
    pub fn fit(&self, weights: &[f64], stop: &Stop) -> Result<Step, Error> {
        let response = Response::new(&self.labels, Some(weights))?;
        let mut solver = self.solver(&response);
        let Step { penalty, gene_count, .. } = self.start;
        let converged = solver.solve(&self.columns, penalty, Start::Fresh, stop)?;
        Ok(Step { penalty, gene_count, model: solver.model(&self.columns, true)?, converged })
    }

    /// A solver that starts from the step's model.
    fn solver(&self, response: &Response) -> Solver {
        let (columns, model) = (&self.columns, &self.start.model);
        let mut intercepts = model.intercepts.clone();
        for (intercept, weights) in intercepts.iter_mut().zip(model.weights.iter_rows()) {
            for (&place, weight) in columns.by_gene.iter().zip(weights) {
                *intercept += weight * columns.list[place].mean;
            }
        }
        let mut solver = Solver::new(response, &intercepts);
        for (score, weights) in model.weights.iter_rows().enumerate() {
            for (&place, &weight) in columns.by_gene.iter().zip(weights) {
                if columns.list[place].deviation > 0.0 {
                    solver.admit(score, columns, place, weight);
                }
            }
        }
        solver
    }
}
