use std::borrow::Cow;
use std::fmt;

use genebag_core::{Matrix, Samples};
use genebag_svm::{Kernel, Solver};

use super::members::diagonal;
use super::{Classifier, Members, Task};
use crate::space::Space;
use crate::{Error, MethodSettings};

pub(super) const SVM: Classifier = Classifier {
    name: "svm",
    description: "a soft-margin support vector machine",
    has_cost: true,
    components: None,
    fit,
};

/// Bags per call of the solver. The bounds of all bags at once would double the memory of a fit.
const BATCH: usize = 256;

fn fit(space: &mut Space<'_>, task: &Task<'_>) -> Result<Members, Error> {
    let kernel = task.method.kernel.for_features(space.train().gene_count());
    let mut costs = [task.cost.get(); 2];
    if task.method.settings.class_weights {
        let total = task.positive.len() as f64;
        let positives = task.positive.iter().filter(|&&positive| positive).count() as f64;
        costs = [total - positives, positives].map(|size| costs[0] * total / (2.0 * size));
    }
    let products = space.products()?.train();
    let gram = match kernel {
        Kernel::Linear => Cow::Borrowed(products),
        _ => {
            let norms = diagonal(products);
            Cow::Owned(kernel.from_products(products, &norms, &norms)?)
        }
    };
    let (mut bags, samples) = (task.bags.iter(), task.positive.len());
    let mut coefficients = Vec::with_capacity((1 + bags.len()) * samples);
    let (mut biases, mut unconverged) = (Vec::new(), 0);
    while biases.is_empty() || bags.len() > 0 {
        let problem = SvmProblem::new(task.positive, costs, bags.by_ref().take(BATCH));
        let solutions = Solver::new().solve_many(&gram, &problem.labels, &problem.bounds)?;
        // Every batch starts from the single classifier, which is kept once.
        let first = usize::from(!biases.is_empty());
        let signed = |value: &f64| problem.sign * value;
        coefficients
            .extend(solutions.coefficients().as_slice()[first * samples..].iter().map(signed));
        biases.extend(solutions.biases()[first..].iter().map(signed));
        unconverged += solutions.unconverged();
    }
    let coefficients = Matrix::new(biases.len(), samples, coefficients)?;
    Ok(Members::Expansion { kernel, coefficients, biases, unconverged })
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

/// A kernel whose γ may still depend on the number of features.
#[derive(Clone, Copy, Debug)]
pub(crate) enum KernelSettings {
    Linear,
    Polynomial { gamma: Option<f64>, coef0: f64, degree: u32 },
    Gaussian { gamma: Option<f64> },
}

impl KernelSettings {
    pub(crate) fn new(settings: &MethodSettings) -> Result<Self, Error> {
        let &MethodSettings { gamma, coef0, degree, .. } = settings;
        if gamma.is_some_and(|gamma| !(gamma > 0.0 && gamma.is_finite())) {
            return Err(Error::setting("gamma must be a positive number"));
        }
        if !coef0.is_finite() || degree == 0 {
            return Err(Error::setting("coef0 must be a finite number, and degree at least 1"));
        }
        match settings.kernel.trim().to_lowercase().as_str() {
            "linear" => Ok(Self::Linear),
            "poly" => Ok(Self::Polynomial { gamma, coef0, degree }),
            "rbf" => Ok(Self::Gaussian { gamma }),
            other => Err(Error::Setting(format!(
                "`{other}` is not a kernel; choose from linear, poly, rbf"
            ))),
        }
    }

    fn for_features(self, count: usize) -> Kernel {
        let or_default = |gamma: Option<f64>| gamma.unwrap_or(1.0 / count as f64);
        match self {
            Self::Linear => Kernel::Linear,
            Self::Polynomial { gamma, coef0, degree } => {
                Kernel::Polynomial { gamma: or_default(gamma), coef0, degree }
            }
            Self::Gaussian { gamma } => Kernel::Gaussian { gamma: or_default(gamma) },
        }
    }
}

impl fmt::Display for KernelSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            |gamma: Option<f64>| gamma.map_or("1/features".into(), |gamma| gamma.to_string());
        match *self {
            Self::Linear => f.write_str("linear kernel"),
            Self::Polynomial { gamma, coef0, degree } => {
                write!(
                    f,
                    "polynomial kernel of degree {degree}, γ = {}, coef0 = {coef0}",
                    shown(gamma)
                )
            }
            Self::Gaussian { gamma } => write!(f, "Gaussian kernel, γ = {}", shown(gamma)),
        }
    }
}
