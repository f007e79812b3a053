//! The support vector machine.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use genebag_bagging::Bags;
use genebag_core::{Matrix, Samples};
use genebag_linalg::weighted_sums;
use genebag_svm::{Cost, Kernel, Solver};

use super::members::affine;
use super::svm_settings::{KernelSettings, OPTIONS, SvmSettings};
use super::{
    Candidate, Coefficients, Fit, Learner, LearnerKind, Members, PrepStage, Stored, Task,
    TestSamples, one_against_rest,
};
use crate::Error;
use crate::score_scale::{ScoreScale, ScoreScales, single_and_mean};

pub(super) const SVM: LearnerKind = LearnerKind {
    name: "svm",
    options: OPTIONS,
    reads: PrepStage::Prepared,
    chooses_genes: false,
    needs_gram: true,
    components: None,
    set_up: |settings| Ok(Arc::new(SvmSettings::new(settings)?)),
};

impl Learner for SvmSettings {
    fn description(&self) -> String {
        let cost = match self.costs[..] {
            [cost] => format!("C = {cost}"),
            _ => "C tuned from 0.001 to 100".into(),
        };
        format!("a soft-margin support vector machine ({}, {cost})", self.kernel)
    }

    fn grid(&self) -> &[f64] {
        &self.costs
    }

    fn untuned(&self) -> Option<f64> {
        Some(if let [cost] = self.costs[..] { cost } else { Cost::default().get() })
    }

    fn blends(&self) -> bool {
        matches!(self.kernel, KernelSettings::Linear)
    }

    /// The costs share the kernel matrix.
    fn fit_path<'a>(
        &'a self,
        task: Task<'a>,
        candidates: &[Candidate],
    ) -> Result<Vec<Box<dyn Fit + 'a>>, Error> {
        let kernel = self.kernel.for_features(task.values.gene_count());
        let gram = task.gram.ok_or_else(no_products)?;
        let kernel_matrix = Rc::new(kernel_matrix(kernel, gram)?);
        let mut fits: Vec<Box<dyn Fit>> = Vec::new();
        for candidate in candidates {
            let cost = candidate.parameter.unwrap_or(Cost::default().get());
            fits.push(Box::new(SvmFit {
                task,
                kernel,
                kernel_matrix: kernel_matrix.clone(),
                cost,
            }));
        }
        Ok(fits)
    }
}

struct SvmFit<'a> {
    task: Task<'a>,
    kernel: Kernel,
    kernel_matrix: Rc<Cow<'a, Matrix>>,
    cost: f64,
}

impl Fit for SvmFit<'_> {
    fn members(&self, bags: &Bags) -> Result<Vec<Box<dyn Members>>, Error> {
        let mut blocks: Vec<Box<dyn Members>> = Vec::new();
        for positive in one_against_rest(self.task.labels) {
            blocks.push(Box::new(self.solve(&positive, bags)?));
        }
        Ok(blocks)
    }
}

impl SvmFit<'_> {
    fn solve(&self, positive: &[bool], bags: &Bags) -> Result<Expansion, Error> {
        let SvmProblem { labels, bounds, sign } =
            SvmProblem::new(positive, self.class_costs(positive), bags.iter());
        let solutions = Solver::new().solve_many_until(
            &self.kernel_matrix,
            &labels,
            &bounds,
            self.task.stop,
        )?;
        let signed = |values: &[f64]| values.iter().map(|value| sign * value).collect::<Vec<_>>();
        let coefficients = signed(solutions.coefficients().as_slice());
        Ok(Expansion {
            kernel: self.kernel,
            coefficients: Matrix::new(bounds.rows(), positive.len(), coefficients)?,
            biases: signed(solutions.biases()),
            unconverged: solutions.unconverged(),
        })
    }

    /// The costs of the negative and of the positive class.
    fn class_costs(&self, positive: &[bool]) -> [f64; 2] {
        if !self.task.class_weights {
            return [self.cost; 2];
        }
        let total = positive.len() as f64;
        let positives = positive.iter().filter(|&&positive| positive).count() as f64;
        [total - positives, positives].map(|size| self.cost * total / (2.0 * size))
    }
}

/// Members that are linear in the kernel values against the training samples (equation 1).
struct Expansion {
    kernel: Kernel,
    coefficients: Matrix,
    biases: Vec<f64>,
    unconverged: usize,
}

impl Members for Expansion {
    fn score(&self, test: TestSamples<'_>) -> Result<Matrix, Error> {
        let products = test.products.ok_or_else(no_products)?;
        if self.kernel == Kernel::Linear {
            return affine(products.test(), &self.coefficients, &self.biases);
        }
        let train_norms = diagonal(products.train());
        let values =
            self.kernel.from_products(products.test(), products.test_norms(), &train_norms)?;
        affine(&values, &self.coefficients, &self.biases)
    }

    fn stored(&self, train: &dyn Samples) -> Result<Stored, Error> {
        let (kernel, weights) = match self.kernel {
            Kernel::Linear => (None, weighted_sums(&self.coefficients, train)?),
            kernel => (Some(kernel), self.coefficients.clone()),
        };
        Ok(Stored::Weights(Coefficients { kernel, weights, biases: self.biases.clone() }))
    }

    /// With coefficients α and the kernel matrix K, ‖w‖² is αᵀKα.
    fn scales(&self, _: &dyn Samples, gram: Option<&Matrix>) -> Result<ScoreScales, Error> {
        let kernel_matrix = kernel_matrix(self.kernel, gram.ok_or_else(no_products)?)?;
        let (coefficients, biases) = single_and_mean(&self.coefficients, &self.biases);
        let scores = affine(&*kernel_matrix, &coefficients, &biases)?;
        Ok([0, 1].map(|at| {
            let own: Vec<f64> = scores.iter_rows().map(|row| row[at]).collect();
            let terms = own.iter().zip(coefficients.row(at));
            ScoreScale::new(&own, terms.map(|(score, alpha)| alpha * (score - biases[at])).sum())
        }))
    }

    fn linear_expansion(&self) -> Option<(&[f64], f64)> {
        (self.kernel == Kernel::Linear).then(|| (self.coefficients.row(0), self.biases[0]))
    }

    fn unconverged(&self) -> usize {
        self.unconverged
    }
}

fn kernel_matrix(kernel: Kernel, gram: &Matrix) -> Result<Cow<'_, Matrix>, Error> {
    Ok(match kernel {
        Kernel::Linear => Cow::Borrowed(gram),
        _ => Cow::Owned(kernel.from_products(gram, &diagonal(gram), &diagonal(gram))?),
    })
}

fn diagonal(gram: &Matrix) -> Vec<f64> {
    (0..gram.rows()).map(|sample| gram[(sample, sample)]).collect()
}

fn no_products() -> Error {
    Error::Fit("the SVM was not handed the samples' inner products".into())
}

/// The solver's input for the single classifier and each bag.
///
/// The first sample's class is always the solver's positive one, and `sign` turns the result back.
/// Naming the other class positive therefore negates every score exactly.
pub(crate) struct SvmProblem {
    pub(crate) labels: Vec<bool>,
    pub(crate) bounds: Matrix,
    pub(crate) sign: f64,
}

impl SvmProblem {
    /// `costs` are those of the negative and of the positive class.
    pub(crate) fn new<'a>(
        positive: &[bool],
        costs: [f64; 2],
        bags: impl ExactSizeIterator<Item = &'a [u32]>,
    ) -> Self {
        let first = positive.first().is_some_and(|&first| first);
        let costs: Vec<f64> =
            positive.iter().map(|&positive| costs[usize::from(positive)]).collect();
        let mut bounds = Matrix::zeros(1 + bags.len(), positive.len());
        bounds.row_mut(0).copy_from_slice(&costs);
        for (bag, counts) in bags.enumerate() {
            for ((bound, cost), &count) in
                bounds.row_mut(1 + bag).iter_mut().zip(&costs).zip(counts)
            {
                *bound = cost * f64::from(count);
            }
        }
        let labels = positive.iter().map(|&positive| positive == first).collect();
        Self { labels, bounds, sign: if first { 1.0 } else { -1.0 } }
    }
}
