//! The model file, format version 1.
//!
//! The checksum is over the postcard encoding of [`Learned`], so that type and all that it holds
//! are frozen: a variant may be appended to an enum, and any other change needs a new version.

use genebag_core::{Error as Shape, Matrix};
use genebag_metrics::Sigmoid;
use genebag_mica::DetailFilter;
use genebag_prep::{FittedPrep, FittedStep};
use genebag_reduce::{NmfBasis, Projection};
use genebag_svm::Kernel;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::fitted::{Model, Record};
use super::shift::ShiftCheck;
use crate::Error;
use crate::hash::hexadecimal;
use crate::learner::Scorer;
use crate::reduction::Stage;

const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Header {
    version: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    record: Record,
    learned_sha256: String,
    learned: Learned,
}

type Rows = Vec<Vec<f64>>;

#[derive(Serialize, Deserialize)]
struct Learned {
    classes: Vec<String>,
    rule: String,
    /// Slope and intercept.
    sigmoid: Option<(f64, f64)>,
    genes: Vec<String>,
    prep: Vec<Step>,
    selected: Vec<usize>,
    reduction: Vec<Reduction>,
    problems: Vec<Problem>,
    comparison_prep: Vec<Step>,
    typical_distance: f64,
    typical_spread: f64,
}

#[derive(Serialize, Deserialize)]
enum Step {
    Clip { low: f64, high: f64 },
    Keep(Vec<usize>),
    Log2,
    Log10,
    LogCpm,
    Quantile(Vec<f64>),
    Rank,
    SampleZ,
    GeneZ { means: Vec<f64>, factors: Vec<f64> },
    Impute(Vec<f64>),
}

#[derive(Serialize, Deserialize)]
enum Reduction {
    Details { gene_count: usize, levels: Vec<(Vec<f64>, Vec<f64>)> },
    Projection { centre: Vec<f64>, loadings: Rows },
    Factors { shift: f64, basis: Rows, means: Vec<f64>, deviations: Vec<f64> },
}

/// The first member is the single classifier.
#[derive(Serialize, Deserialize)]
struct Problem {
    basis: Basis,
    biases: Vec<f64>,
    weights: Rows,
}

#[derive(Serialize, Deserialize)]
enum Basis {
    Features,
    Polynomial { gamma: f64, coef0: f64, degree: u32, support_vectors: Rows },
    Gaussian { gamma: f64, support_vectors: Rows },
}

impl Model {
    /// The text of a model file. Every number reads back exactly.
    ///
    /// # Errors
    /// If the model holds a step that the format has no form for.
    pub fn to_ron(&self) -> Result<String, Error> {
        let learned = Learned::of(self)?;
        let file = File {
            version: VERSION,
            record: self.record.clone(),
            learned_sha256: learned.checksum()?,
            learned,
        };
        let layout = PrettyConfig::new()
            .new_line("\n")
            .compact_arrays(true)
            .extensions(Extensions::IMPLICIT_SOME);
        Ok(ron::ser::to_string_pretty(&file, layout).map_err(damaged)? + "\n")
    }

    /// Reads and checks the text of a model file.
    ///
    /// # Errors
    /// [`Error::Newer`] for a later format, and [`Error::Damaged`] for anything else.
    pub fn from_ron(text: &str) -> Result<Self, Error> {
        let file = ron::from_str::<File>(text);
        let version = file
            .as_ref()
            .map(|file| file.version)
            .or_else(|_| ron::from_str::<Header>(text).map(|header| header.version));
        match version {
            Ok(version) if version > VERSION => return Err(Error::Newer(version)),
            Ok(0) => return Err(damaged("there is no format version 0")),
            _ => {}
        }
        let File { record, learned_sha256, learned, .. } = file.map_err(damaged)?;
        if learned.checksum()? != learned_sha256 {
            return Err(damaged("its numbers do not match their checksum"));
        }
        learned.into_model(record).map_err(damaged)
    }
}

fn damaged(cause: impl ToString) -> Error {
    Error::Damaged(cause.to_string())
}

fn no_form(part: &dyn std::fmt::Debug) -> Error {
    Error::Fit(format!("the model file has no form for {part:?}"))
}

impl Learned {
    fn checksum(&self) -> Result<String, Error> {
        Ok(hexadecimal(&Sha256::digest(postcard::to_stdvec(self).map_err(damaged)?)))
    }

    fn of(model: &Model) -> Result<Self, Error> {
        let steps = |prep: &FittedPrep| prep.steps().iter().map(Step::of).collect::<Result<_, _>>();
        Ok(Self {
            classes: model.class_names.clone(),
            rule: model.rule.to_string(),
            sigmoid: model.sigmoid.map(|sigmoid| (sigmoid.slope(), sigmoid.intercept())),
            genes: model.gene_ids.clone(),
            prep: steps(&model.prep)?,
            selected: model.selected.clone(),
            reduction: model.stages.iter().map(Reduction::of).collect(),
            problems: model.scorers.iter().map(Problem::of).collect::<Result<_, _>>()?,
            comparison_prep: steps(&model.shift.prep)?,
            typical_distance: model.shift.distance,
            typical_spread: model.shift.spread,
        })
    }

    fn into_model(self, record: Record) -> Result<Model, Error> {
        let prep = |steps: Vec<Step>| {
            FittedPrep::new(self.genes.len(), steps.into_iter().map(Step::load).collect())
        };
        let model = Model {
            record,
            prep: prep(self.prep)?,
            shift: ShiftCheck {
                prep: prep(self.comparison_prep)?,
                distance: self.typical_distance,
                spread: self.typical_spread,
            },
            class_names: self.classes,
            gene_ids: self.genes,
            selected: self.selected,
            stages: self.reduction.into_iter().map(Reduction::load).collect::<Result<_, _>>()?,
            scorers: self.problems.into_iter().map(Problem::load).collect::<Result<_, _>>()?,
            rule: self.rule.parse().map_err(Error::setting)?,
            sigmoid: self
                .sigmoid
                .map(|(slope, intercept)| Sigmoid::new(slope, intercept))
                .transpose()?,
        };
        let problems =
            if model.class_names.len() == 2 { 1 } else { model.class_names.len().max(3) };
        Shape::check_size("two-class problems", problems, model.scorers.len())?;
        Shape::check_size("classes", problems.max(2), model.class_names.len())?;
        for scorer in &model.scorers {
            Shape::check_size(
                "members",
                model.scorers[0].biases.len().max(1),
                scorer.biases.len(),
            )?;
            Shape::check_size("rows of weights", scorer.biases.len(), scorer.weights.rows())?;
        }
        Shape::check_indices("gene", &model.selected, model.prep.genes().len())?;
        // Scoring a sample of training means tries every size, and meets any number that is not finite.
        model.score(&Matrix::from_fn(1, model.gene_ids.len(), |_, _| f64::NAN))?;
        Ok(model)
    }
}

fn rows(matrix: &Matrix) -> Rows {
    matrix.iter_rows().map(<[f64]>::to_vec).collect()
}

impl Step {
    fn of(step: &FittedStep) -> Result<Self, Error> {
        Ok(match step {
            &FittedStep::Clip { low, high } => Self::Clip { low, high },
            FittedStep::Keep(genes) => Self::Keep(genes.to_vec()),
            FittedStep::Log2 => Self::Log2,
            FittedStep::Log10 => Self::Log10,
            FittedStep::LogCpm => Self::LogCpm,
            FittedStep::Quantile(reference) => Self::Quantile(reference.to_vec()),
            FittedStep::Rank => Self::Rank,
            FittedStep::SampleZ => Self::SampleZ,
            FittedStep::GeneZ { means, factors } => {
                Self::GeneZ { means: means.to_vec(), factors: factors.to_vec() }
            }
            FittedStep::Impute(means) => Self::Impute(means.to_vec()),
            other => return Err(no_form(other)),
        })
    }

    fn load(self) -> FittedStep {
        match self {
            Self::Clip { low, high } => FittedStep::Clip { low, high },
            Self::Keep(genes) => FittedStep::Keep(genes.into()),
            Self::Log2 => FittedStep::Log2,
            Self::Log10 => FittedStep::Log10,
            Self::LogCpm => FittedStep::LogCpm,
            Self::Quantile(reference) => FittedStep::Quantile(reference.into()),
            Self::Rank => FittedStep::Rank,
            Self::SampleZ => FittedStep::SampleZ,
            Self::GeneZ { means, factors } => {
                FittedStep::GeneZ { means: means.into(), factors: factors.into() }
            }
            Self::Impute(means) => FittedStep::Impute(means.into()),
        }
    }
}

impl Reduction {
    fn of(stage: &Stage) -> Self {
        match stage {
            Stage::Details(filter) => {
                Self::Details { gene_count: filter.gene_count(), levels: filter.details().to_vec() }
            }
            Stage::Projection(map) => {
                Self::Projection { centre: map.centre().to_vec(), loadings: rows(map.loadings()) }
            }
            Stage::Factors(nmf) => Self::Factors {
                shift: nmf.shift(),
                basis: rows(nmf.basis()),
                means: nmf.means().to_vec(),
                deviations: nmf.deviations().to_vec(),
            },
        }
    }

    fn load(self) -> Result<Stage, Error> {
        Ok(match self {
            Self::Details { gene_count, levels } => {
                Stage::Details(DetailFilter::new(gene_count, levels)?)
            }
            Self::Projection { centre, loadings } => {
                Stage::Projection(Projection::new(centre, Matrix::from_rows(&loadings)?)?)
            }
            Self::Factors { shift, basis, means, deviations } => {
                Stage::Factors(NmfBasis::new(shift, Matrix::from_rows(&basis)?, means, deviations)?)
            }
        })
    }
}

impl Problem {
    fn of(scorer: &Scorer) -> Result<Self, Error> {
        let basis = match scorer.support {
            None => Basis::Features,
            Some((Kernel::Polynomial { gamma, coef0, degree }, ref vectors)) => {
                Basis::Polynomial { gamma, coef0, degree, support_vectors: rows(vectors) }
            }
            Some((Kernel::Gaussian { gamma }, ref vectors)) => {
                Basis::Gaussian { gamma, support_vectors: rows(vectors) }
            }
            Some((other, _)) => return Err(no_form(&other)),
        };
        Ok(Self { basis, biases: scorer.biases.clone(), weights: rows(&scorer.weights) })
    }

    fn load(self) -> Result<Scorer, Error> {
        let support = match self.basis {
            Basis::Features => None,
            Basis::Polynomial { gamma, coef0, degree, support_vectors } => Some((
                Kernel::Polynomial { gamma, coef0, degree },
                Matrix::from_rows(&support_vectors)?,
            )),
            Basis::Gaussian { gamma, support_vectors } => {
                Some((Kernel::Gaussian { gamma }, Matrix::from_rows(&support_vectors)?))
            }
        };
        Ok(Scorer { support, weights: Matrix::from_rows(&self.weights)?, biases: self.biases })
    }
}
