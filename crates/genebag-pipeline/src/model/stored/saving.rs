//! From a model to format 2.

use genebag_core::Matrix;
use genebag_prep::{FittedPrep, FittedStep};
use genebag_tsp::Pair;

use super::format2::{
    Adapted, Comparison, Kernel, KernelProblem, Learned, LinearProblem, Members, PairProblem,
    Reduction, Rows, Sigmoid, Step, Thresholds,
};
use super::provenance::Provenance;
use super::{batches, clinical};
use crate::Error;
use crate::learner::{Classifier, KernelScorer, PairLists, Scorer};
use crate::model::fitted::Model;
use crate::model::shift::ShiftCheck;
use crate::reduction::Stage;

pub(super) fn learned(model: &Model) -> Result<Learned, Error> {
    let adapted = match &model.adapted {
        Some(adapted) => Some(Adapted {
            dropped: adapted.dropped.clone(),
            trained_prep: steps(&adapted.trained_prep)?,
            trained_comparison: comparison(&adapted.trained_shift)?,
        }),
        None => None,
    };
    let thresholds = model.thresholds.iter();
    Ok(Learned {
        classes: model.class_names.clone(),
        genes: model.gene_ids.clone(),
        prep: steps(&model.prep)?,
        selected: model.selected.clone(),
        reduction: model.stages.iter().map(reduction).collect(),
        members: members(&model.classifier)?,
        rule: model.rule.to_string(),
        thresholds: thresholds
            .map(|it| Thresholds { single: it.single, bagged: it.bagged })
            .collect(),
        sigmoid: model.sigmoid.map(|it| Sigmoid { slope: it.slope(), intercept: it.intercept() }),
        comparison: comparison(&model.shift)?,
        adapted,
        provenance: Provenance::of(&model.provenance),
        batches: model.batches.as_ref().map(batches::save),
        clinical: model.clinical.as_ref().map(clinical::save),
    })
}

fn comparison(shift: &ShiftCheck) -> Result<Comparison, Error> {
    Ok(Comparison {
        prep: steps(&shift.prep)?,
        typical_distance: shift.distance,
        typical_spread: shift.spread,
    })
}

fn steps(prep: &FittedPrep) -> Result<Vec<Step>, Error> {
    prep.steps().iter().map(step).collect()
}

fn step(step: &FittedStep) -> Result<Step, Error> {
    Ok(match step {
        &FittedStep::Clip { low, high } => Step::Clip { low, high },
        FittedStep::Keep(genes) => Step::Keep(genes.to_vec()),
        FittedStep::Log2 => Step::Log2,
        FittedStep::Log10 => Step::Log10,
        FittedStep::LogCpm => Step::LogCpm,
        FittedStep::Quantile(reference) => Step::Quantile(reference.to_vec()),
        FittedStep::Rank => Step::Rank,
        FittedStep::SampleZ => Step::SampleZ,
        FittedStep::GeneZ { means, factors } => {
            Step::GeneZ { means: means.to_vec(), factors: factors.to_vec() }
        }
        FittedStep::Impute(means) => Step::Impute(means.to_vec()),
        FittedStep::Negate => Step::Negate,
        FittedStep::Reference { genes, means } => {
            Step::Reference { genes: genes.to_vec(), means: means.to_vec() }
        }
        other => return Err(no_form(other)),
    })
}

fn reduction(stage: &Stage) -> Reduction {
    match stage {
        Stage::Details(filter) => Reduction::Details {
            gene_count: filter.gene_count(),
            levels: filter.details().to_vec(),
        },
        Stage::Projection(map) => {
            Reduction::Projection { centre: map.centre().to_vec(), loadings: rows(map.loadings()) }
        }
        Stage::Factors(nmf) => Reduction::Factors {
            shift: nmf.shift(),
            basis: rows(nmf.basis()),
            means: nmf.means().to_vec(),
            deviations: nmf.deviations().to_vec(),
        },
    }
}

fn members(classifier: &Classifier) -> Result<Members, Error> {
    Ok(match classifier {
        Classifier::Linear(scorers) => {
            Members::Linear { problems: scorers.iter().map(linear_problem).collect() }
        }
        Classifier::Kernel { kernel: own, vectors, problems } => Members::Kernel {
            kernel: kernel(*own)?,
            support_vectors: rows(vectors),
            problems: problems.iter().map(kernel_problem).collect(),
        },
        Classifier::Pairs(problems) => {
            Members::Pairs { problems: problems.iter().map(pair_problem).collect() }
        }
    })
}

fn pair_problem(lists: &PairLists) -> PairProblem {
    let list = |pairs: &Vec<Pair>| pairs.iter().map(|pair| (pair.up, pair.down)).collect();
    PairProblem { pairs: lists.0.iter().map(list).collect() }
}

fn linear_problem(scorer: &Scorer) -> LinearProblem {
    LinearProblem { biases: scorer.biases.clone(), weights: rows(&scorer.weights) }
}

fn kernel_problem(KernelScorer { support, scorer }: &KernelScorer) -> KernelProblem {
    KernelProblem {
        support: support.clone(),
        biases: scorer.biases.clone(),
        weights: rows(&scorer.weights),
    }
}

fn kernel(kernel: genebag_svm::Kernel) -> Result<Kernel, Error> {
    match kernel {
        genebag_svm::Kernel::Polynomial { gamma, coef0, degree } => {
            Ok(Kernel::Polynomial { gamma, coef0, degree })
        }
        genebag_svm::Kernel::Gaussian { gamma } => Ok(Kernel::Gaussian { gamma }),
        other => Err(no_form(&other)),
    }
}

fn rows(matrix: &Matrix) -> Rows {
    matrix.iter_rows().map(<[f64]>::to_vec).collect()
}

fn no_form(part: &dyn std::fmt::Debug) -> Error {
    Error::Fit(format!("the model file has no form for {part:?}"))
}
