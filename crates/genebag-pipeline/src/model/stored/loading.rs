//! From format 2 to a model whose parts are known to fit together.

use std::collections::BTreeMap;

use genebag_core::{Error as Shape, Matrix};
use genebag_metrics::Sigmoid;
use genebag_mica::DetailFilter;
use genebag_prep::{FittedPrep, FittedStep};
use genebag_reduce::{NmfBasis, Projection};
use genebag_tsp::Pair;

use super::format2::{
    Comparison, Kernel, KernelProblem, Learned, LinearProblem, Members, PairProblem, Reduction,
    Step,
};
use super::{batches, clinical};
use crate::Error;
use crate::learner::{Classifier, KernelScorer, PairLists, Scorer};
use crate::model::adaptation::Adapted;
use crate::model::fitted::{Model, Record};
use crate::model::shift::ShiftCheck;
use crate::reduction::Stage;
use crate::scores::Thresholds;

pub(super) fn model(record: Record, learned: Learned) -> Result<Model, Error> {
    let gene_count = learned.genes.len();
    let prep =
        |steps: Vec<Step>| FittedPrep::new(gene_count, steps.into_iter().map(step).collect());
    let shift = |stored: Comparison| {
        let (distance, spread) = (stored.typical_distance, stored.typical_spread);
        prep(stored.prep).map(|prep| ShiftCheck { prep, distance, spread })
    };
    let adapted = match learned.adapted {
        Some(stored) => Some(Adapted {
            dropped: stored.dropped,
            trained_prep: prep(stored.trained_prep)?,
            trained_shift: shift(stored.trained_comparison)?,
        }),
        None => None,
    };
    let thresholds = learned.thresholds.iter();
    let clinical = learned.clinical.map(|it| clinical::load(it, learned.classes.len()));
    let model = Model {
        record,
        class_names: learned.classes,
        gene_ids: learned.genes,
        symbols: BTreeMap::new(),
        prep: prep(learned.prep)?,
        selected: learned.selected,
        stages: learned.reduction.into_iter().map(stage).collect::<Result<_, _>>()?,
        classifier: classifier(learned.members)?,
        rule: learned.rule.parse().map_err(Error::setting)?,
        thresholds: thresholds
            .map(|it| Thresholds { single: it.single, bagged: it.bagged })
            .collect(),
        sigmoid: learned.sigmoid.map(|it| Sigmoid::new(it.slope, it.intercept)).transpose()?,
        shift: shift(learned.comparison)?,
        adapted,
        provenance: learned.provenance.load(),
        batches: learned.batches.map(batches::load),
        clinical: clinical.transpose()?,
    };
    check(&model)?;
    Ok(model)
}

fn check(model: &Model) -> Result<(), Error> {
    let (classes, members) = (model.class_names.len(), model.classifier.member_counts());
    let problems = if classes == 2 { 1 } else { classes.max(3) };
    Shape::check_size("two-class problems", problems, members.len())?;
    Shape::check_size("classes", problems.max(2), classes)?;
    for &count in &members {
        Shape::check_size("members", members[0].max(1), count)?;
    }
    if let Classifier::Pairs(problems) = &model.classifier {
        check_pairs(problems, model)?;
    }
    for scorer in model.classifier.scorers() {
        Shape::check_size("rows of weights", scorer.biases.len(), scorer.weights.rows())?;
    }
    if !model.thresholds.is_empty() {
        Shape::check_size("thresholds", problems, model.thresholds.len())?;
    }
    if !model.thresholds.iter().all(|it| it.single.is_finite() && it.bagged.is_finite()) {
        return Err(Error::Fit("a threshold is not finite".into()));
    }
    Shape::check_indices("gene", &model.selected, model.prep.genes().len())?;
    if let Some(Adapted { dropped, trained_prep, .. }) = &model.adapted {
        Shape::check_indices("dropped gene", dropped, model.gene_ids.len())?;
        if !dropped.is_sorted() || trained_prep.genes() != model.prep.genes() {
            return Err(Error::Fit("its adapted genes are not those of its training".into()));
        }
    }
    if let Some(batches) = &model.batches {
        batches.check(&model.prep, model.gene_ids.len())?;
    }
    // Scoring a sample of training means tries every size, and meets any number that is not finite.
    model.score(&Matrix::from_fn(1, model.gene_ids.len(), |_, _| f64::NAN), &[])?;
    Ok(())
}

fn check_pairs(problems: &[PairLists], model: &Model) -> Result<(), Error> {
    Shape::check_size("reductions before pairs", 0, model.stages.len())?;
    for pair in problems.iter().flat_map(|lists| lists.0.iter().flatten()) {
        Shape::check_indices("paired gene", &[pair.up, pair.down], model.selected.len())?;
        if pair.up == pair.down {
            return Err(Error::Fit("a gene is paired with itself".into()));
        }
    }
    Ok(())
}

fn step(step: Step) -> FittedStep {
    match step {
        Step::Clip { low, high } => FittedStep::Clip { low, high },
        Step::Keep(genes) => FittedStep::Keep(genes.into()),
        Step::Log2 => FittedStep::Log2,
        Step::Log10 => FittedStep::Log10,
        Step::LogCpm => FittedStep::LogCpm,
        Step::Quantile(reference) => FittedStep::Quantile(reference.into()),
        Step::Rank => FittedStep::Rank,
        Step::SampleZ => FittedStep::SampleZ,
        Step::GeneZ { means, factors } => {
            FittedStep::GeneZ { means: means.into(), factors: factors.into() }
        }
        Step::Impute(means) => FittedStep::Impute(means.into()),
        Step::Negate => FittedStep::Negate,
        Step::Reference { genes, means } => {
            FittedStep::Reference { genes: genes.into(), means: means.into() }
        }
    }
}

fn stage(reduction: Reduction) -> Result<Stage, Error> {
    Ok(match reduction {
        Reduction::Details { gene_count, levels } => {
            Stage::Details(DetailFilter::new(gene_count, levels)?)
        }
        Reduction::Projection { centre, loadings } => {
            Stage::Projection(Projection::new(centre, Matrix::from_rows(&loadings)?)?)
        }
        Reduction::Factors { shift, basis, means, deviations } => {
            Stage::Factors(NmfBasis::new(shift, Matrix::from_rows(&basis)?, means, deviations)?)
        }
    })
}

fn classifier(members: Members) -> Result<Classifier, Error> {
    Ok(match members {
        Members::Linear { problems } => {
            Classifier::Linear(problems.into_iter().map(scorer).collect::<Result<_, _>>()?)
        }
        Members::Kernel { kernel: stored, support_vectors, problems } => Classifier::Kernel {
            kernel: kernel(stored),
            vectors: Matrix::from_rows(&support_vectors)?,
            problems: problems.into_iter().map(kernel_scorer).collect::<Result<_, _>>()?,
        },
        Members::Pairs { problems } => {
            Classifier::Pairs(problems.into_iter().map(pair_lists).collect())
        }
    })
}

fn pair_lists(problem: PairProblem) -> PairLists {
    let list = |pairs: Vec<_>| pairs.into_iter().map(|(up, down)| Pair { up, down }).collect();
    PairLists(problem.pairs.into_iter().map(list).collect())
}

fn scorer(LinearProblem { biases, weights }: LinearProblem) -> Result<Scorer, Error> {
    Ok(Scorer { weights: Matrix::from_rows(&weights)?, biases })
}

fn kernel_scorer(problem: KernelProblem) -> Result<KernelScorer, Error> {
    let KernelProblem { support, biases, weights } = problem;
    Ok(KernelScorer { support, scorer: Scorer { weights: Matrix::from_rows(&weights)?, biases } })
}

fn kernel(kernel: Kernel) -> genebag_svm::Kernel {
    match kernel {
        Kernel::Polynomial { gamma, coef0, degree } => {
            genebag_svm::Kernel::Polynomial { gamma, coef0, degree }
        }
        Kernel::Gaussian { gamma } => genebag_svm::Kernel::Gaussian { gamma },
    }
}
