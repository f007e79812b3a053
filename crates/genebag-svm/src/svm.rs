use genebag_core::{Error as Shape, SampleSubset, Samples};

use crate::{Cost, Error, Kernel, Solution, Solver};

/// The settings of a single SVM that is fitted on samples instead of a Gram matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Svm {
    kernel: Kernel,
    cost: Cost,
}

impl Svm {
    /// An SVM with the default [`Solver`].
    pub fn new(kernel: Kernel, cost: Cost) -> Self {
        Self { kernel, cost }
    }

    /// Learns to tell the `positive` samples from the others.
    ///
    /// # Errors
    /// If there is not one label for each sample, a class is absent, a kernel parameter is out of
    /// range, or a value is missing or overflows.
    pub fn fit(&self, samples: &dyn Samples, positive: &[bool]) -> Result<FittedSvm, Error> {
        Shape::check_size("labels", samples.sample_count(), positive.len())?;
        if !(positive.contains(&true) && positive.contains(&false)) {
            return Err(Error::OneClass);
        }
        let bounds = vec![self.cost.get(); positive.len()];
        let mut solution = Solver::new().solve(&self.kernel.gram(samples)?, positive, &bounds)?;
        let support: Vec<usize> =
            (0..positive.len()).filter(|&i| solution.coefficients[i] != 0.0).collect();
        solution.coefficients.retain(|&coefficient| coefficient != 0.0);
        let support_vectors = SampleSubset::new(samples, &support)?.to_matrix();
        Ok(FittedSvm { kernel: self.kernel, support_vectors, solution })
    }
}

/// A fitted [`Svm`], with a copy of its support vectors.
#[derive(Clone, Debug, PartialEq)]
pub struct FittedSvm {
    kernel: Kernel,
    support_vectors: genebag_core::Matrix,
    solution: Solution,
}

impl FittedSvm {
    /// The decision value of each sample. Above 0 is the positive class.
    ///
    /// # Errors
    /// If the number of genes is not that of training, or a value is missing or overflows.
    pub fn scores(&self, samples: &dyn Samples) -> Result<Vec<f64>, Error> {
        Shape::check_size("genes", self.support_vectors.columns(), samples.gene_count())?;
        let values = self.kernel.between(samples, &self.support_vectors)?;
        values.iter_rows().map(|row| self.solution.decision(row)).collect()
    }

    /// Whether the solver reached the optimum.
    pub fn converged(&self) -> bool {
        self.solution.converged
    }
}
