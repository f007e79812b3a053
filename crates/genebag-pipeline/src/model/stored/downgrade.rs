//! From format 2 to format 1. A field that format 1 lacks is dropped, which the way back shows.

use super::format1::{self as old, Basis};
use super::format2::{Kernel, KernelProblem, Learned, LinearProblem, Members, Reduction, Step};
use crate::model::fitted::Record;

pub(super) fn record(record: &Record) -> old::Record {
    let Record { genebag, prep, method, seed, cost, class_sizes, data_sha256, .. } = record.clone();
    let method = old::Method {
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
    };
    old::Record { genebag, prep, method, seed, cost, class_sizes, data_sha256 }
}

/// `None` if format 1 has no good form for a step or for the members.
pub(super) fn learned(learned: &Learned) -> Option<old::Learned> {
    let steps = |steps: &[Step]| steps.iter().map(step).collect::<Option<_>>();
    Some(old::Learned {
        classes: learned.classes.clone(),
        rule: learned.rule.clone(),
        sigmoid: learned.sigmoid.as_ref().map(|sigmoid| (sigmoid.slope, sigmoid.intercept)),
        genes: learned.genes.clone(),
        prep: steps(&learned.prep)?,
        selected: learned.selected.clone(),
        reduction: learned.reduction.iter().map(reduction).collect(),
        problems: problems(&learned.members)?,
        comparison_prep: steps(&learned.comparison.prep)?,
        typical_distance: learned.comparison.typical_distance,
        typical_spread: learned.comparison.typical_spread,
    })
}

fn step(step: &Step) -> Option<old::Step> {
    Some(match step {
        &Step::Clip { low, high } => old::Step::Clip { low, high },
        Step::Keep(genes) => old::Step::Keep(genes.clone()),
        Step::Log2 => old::Step::Log2,
        Step::Log10 => old::Step::Log10,
        Step::LogCpm => old::Step::LogCpm,
        Step::Quantile(reference) => old::Step::Quantile(reference.clone()),
        Step::Rank => old::Step::Rank,
        Step::SampleZ => old::Step::SampleZ,
        Step::GeneZ { means, factors } => {
            old::Step::GeneZ { means: means.clone(), factors: factors.clone() }
        }
        Step::Impute(means) => old::Step::Impute(means.clone()),
        Step::Negate | Step::Reference { .. } => return None,
    })
}

fn reduction(reduction: &Reduction) -> old::Reduction {
    match reduction.clone() {
        Reduction::Details { gene_count, levels } => old::Reduction::Details { gene_count, levels },
        Reduction::Projection { centre, loadings } => {
            old::Reduction::Projection { centre, loadings }
        }
        Reduction::Factors { shift, basis, means, deviations } => {
            old::Reduction::Factors { shift, basis, means, deviations }
        }
    }
}

fn problems(members: &Members) -> Option<Vec<old::Problem>> {
    match members {
        Members::Linear { problems } => {
            let problem = |LinearProblem { biases, weights }: &LinearProblem| old::Problem {
                basis: Basis::Features,
                biases: biases.clone(),
                weights: weights.clone(),
            };
            Some(problems.iter().map(problem).collect())
        }
        Members::Kernel { kernel, support_vectors, problems } => {
            // Beyond two classes, format 1 would repeat the support vectors for each.
            let [KernelProblem { biases, weights, .. }] = &problems[..] else { return None };
            let support_vectors = support_vectors.clone();
            let basis = match *kernel {
                Kernel::Polynomial { gamma, coef0, degree } => {
                    Basis::Polynomial { gamma, coef0, degree, support_vectors }
                }
                Kernel::Gaussian { gamma } => Basis::Gaussian { gamma, support_vectors },
            };
            Some(vec![old::Problem { basis, biases: biases.clone(), weights: weights.clone() }])
        }
        Members::Pairs { .. } => None,
    }
}
