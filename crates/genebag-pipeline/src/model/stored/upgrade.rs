//! From format 1 to format 2.

use std::collections::HashMap;

use super::format1::{self as old, Basis};
use super::format2::{
    Comparison, Kernel, KernelProblem, Learned, LinearProblem, Members, Reduction, Rows, Sigmoid,
    Step,
};
use crate::MethodSettings;
use crate::model::fitted::Record;

pub(super) fn record(record: old::Record) -> Record {
    let old::Record { genebag, prep, method, seed, cost, class_sizes, data_sha256 } = record;
    let method = MethodSettings {
        name: method.name,
        method: method.method,
        filter: method.filter,
        genes: method.genes,
        gene_list: method.gene_list,
        kernel: method.kernel,
        c: method.c,
        tune_c: method.tune_c,
        gamma: method.gamma,
        degree: method.degree,
        coef0: method.coef0,
        bags: method.bags,
        balanced_bootstrap: method.balanced_bootstrap,
        class_weights: method.class_weights,
        tune_threshold: method.tune_threshold,
        components: method.components,
        variance: method.variance,
        mica_levels: method.mica_levels,
        mica_finest: method.mica_finest,
        ..MethodSettings::default()
    };
    Record { genebag, prep, method, seed, cost, class_sizes, data_sha256, adaptation: None }
}

/// `None` if the problems differ in their kernels, as those of no fit do.
pub(super) fn learned(learned: old::Learned) -> Option<Learned> {
    Some(Learned {
        classes: learned.classes,
        genes: learned.genes,
        prep: learned.prep.into_iter().map(step).collect(),
        selected: learned.selected,
        reduction: learned.reduction.into_iter().map(reduction).collect(),
        members: members(learned.problems)?,
        rule: learned.rule,
        // A moved threshold stays in the biases, where the sigmoid expects it.
        thresholds: Vec::new(),
        sigmoid: learned.sigmoid.map(|(slope, intercept)| Sigmoid { slope, intercept }),
        comparison: Comparison {
            prep: learned.comparison_prep.into_iter().map(step).collect(),
            typical_distance: learned.typical_distance,
            typical_spread: learned.typical_spread,
        },
        adapted: None,
        provenance: Default::default(),
        batches: None,
        clinical: None,
    })
}

fn step(step: old::Step) -> Step {
    match step {
        old::Step::Clip { low, high } => Step::Clip { low, high },
        old::Step::Keep(genes) => Step::Keep(genes),
        old::Step::Log2 => Step::Log2,
        old::Step::Log10 => Step::Log10,
        old::Step::LogCpm => Step::LogCpm,
        old::Step::Quantile(reference) => Step::Quantile(reference),
        old::Step::Rank => Step::Rank,
        old::Step::SampleZ => Step::SampleZ,
        old::Step::GeneZ { means, factors } => Step::GeneZ { means, factors },
        old::Step::Impute(means) => Step::Impute(means),
    }
}

fn reduction(reduction: old::Reduction) -> Reduction {
    match reduction {
        old::Reduction::Details { gene_count, levels } => Reduction::Details { gene_count, levels },
        old::Reduction::Projection { centre, loadings } => {
            Reduction::Projection { centre, loadings }
        }
        old::Reduction::Factors { shift, basis, means, deviations } => {
            Reduction::Factors { shift, basis, means, deviations }
        }
    }
}

fn members(old_problems: Vec<old::Problem>) -> Option<Members> {
    let (mut linear, mut problems) = (Vec::new(), Vec::new());
    let (mut kernel, mut shared) = (None, SharedVectors::default());
    for old::Problem { basis, biases, weights } in old_problems {
        let Some((own_kernel, vectors)) = kernel_and_vectors(basis) else {
            linear.push(LinearProblem { biases, weights });
            continue;
        };
        if *kernel.get_or_insert(own_kernel) != own_kernel {
            return None;
        }
        problems.push(KernelProblem { support: shared.add_problem(vectors), biases, weights });
    }
    match kernel {
        None => Some(Members::Linear { problems: linear }),
        Some(kernel) => linear.is_empty().then_some(Members::Kernel {
            kernel,
            support_vectors: shared.rows,
            problems,
        }),
    }
}

fn kernel_and_vectors(basis: Basis) -> Option<(Kernel, Rows)> {
    match basis {
        Basis::Features => None,
        Basis::Polynomial { gamma, coef0, degree, support_vectors } => {
            Some((Kernel::Polynomial { gamma, coef0, degree }, support_vectors))
        }
        Basis::Gaussian { gamma, support_vectors } => {
            Some((Kernel::Gaussian { gamma }, support_vectors))
        }
    }
}

/// The support vectors of the problems so far.
#[derive(Default)]
struct SharedVectors {
    rows: Rows,
    /// By the bits of their values.
    places: HashMap<Vec<u64>, usize>,
}

impl SharedVectors {
    /// The place of each vector. The first problem's stay as they are, even where two samples are
    /// equal, so that a model of two classes comes back unchanged.
    fn add_problem(&mut self, vectors: Rows) -> Vec<usize> {
        let is_first = self.rows.is_empty();
        let mut support = Vec::new();
        for vector in vectors {
            let next = self.rows.len();
            let bits = vector.iter().map(|value| value.to_bits()).collect();
            let known = *self.places.entry(bits).or_insert(next);
            let place = if is_first { next } else { known };
            if place == next {
                self.rows.push(vector);
            }
            support.push(place);
        }
        support
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn problem(gamma: f64, values: &[f64]) -> old::Problem {
        let support_vectors = values.iter().map(|&value| vec![value, 0.5]).collect();
        let basis = Basis::Gaussian { gamma, support_vectors };
        old::Problem { basis, biases: vec![0.0], weights: vec![values.to_vec()] }
    }

    #[test]
    fn classes_come_to_share_their_support_vectors() {
        let stored = [[1.0, 2.0, 2.0], [2.0, 3.0, 4.0], [4.0, 4.0, 1.0]];
        let shared = members(stored.iter().map(|values| problem(1.0, values)).collect());
        let Some(Members::Kernel { support_vectors, problems, .. }) = shared else { panic!() };
        assert_eq!(support_vectors.len(), 5);
        for (problem, values) in problems.iter().zip(stored) {
            let found: Vec<f64> =
                problem.support.iter().map(|&at| support_vectors[at][0]).collect();
            assert_eq!((&found[..], &problem.weights[0][..]), (&values[..], &values[..]));
        }
    }

    #[test]
    fn problems_with_different_kernels_are_refused() {
        let linear = old::Problem { basis: Basis::Features, ..problem(1.0, &[1.0]) };
        assert!(members(vec![problem(1.0, &[1.0]), problem(2.0, &[1.0])]).is_none());
        assert!(members(vec![problem(1.0, &[1.0]), linear]).is_none());
    }
}
