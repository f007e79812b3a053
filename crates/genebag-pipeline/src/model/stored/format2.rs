//! Format 2, which grows without a new version.
//!
//! Every field and variant is named in the file, and an unknown one is refused as a later release's.
//! The checksum is over the postcard encoding of [`Learned`], which has no names. So that earlier
//! files keep their checksums, and files that do not use an addition open in earlier releases:
//!
//! - a new field has a `default` and a `skip_serializing_if` for that default, as `thresholds` has;
//! - a new variant comes last in its enum;
//! - nothing is reordered, renamed or removed.

use serde::{Deserialize, Serialize};

use super::provenance::Provenance;

pub(super) const VERSION: u32 = 2;

pub(super) type Rows = Vec<Vec<f64>>;

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Learned {
    pub(super) classes: Vec<String>,
    pub(super) genes: Vec<String>,
    pub(super) prep: Vec<Step>,
    /// Indices into the genes that leave the prep.
    pub(super) selected: Vec<usize>,
    pub(super) reduction: Vec<Reduction>,
    pub(super) members: Members,
    pub(super) rule: String,
    /// One for each two-class problem, if they were moved.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) thresholds: Vec<Thresholds>,
    /// For the scores before any threshold is subtracted.
    pub(super) sigmoid: Option<Sigmoid>,
    pub(super) comparison: Comparison,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) adapted: Option<Adapted>,
    #[serde(default, skip_serializing_if = "Provenance::is_empty")]
    pub(super) provenance: Provenance,
    /// If it was trained with `adjust_batch`, and not adapted since.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) batches: Option<Batches>,
    /// If it was trained with covariates.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) clinical: Option<Clinical>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Step {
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
    Negate,
    Reference { genes: Vec<usize>, means: Vec<f64> },
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Reduction {
    Details { gene_count: usize, levels: Vec<(Vec<f64>, Vec<f64>)> },
    Projection { centre: Vec<f64>, loadings: Rows },
    Factors { shift: f64, basis: Rows, means: Vec<f64>, deviations: Vec<f64> },
}

/// In each two-class problem, the first member is the single classifier.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Members {
    Linear { problems: Vec<LinearProblem> },
    Kernel { kernel: Kernel, support_vectors: Rows, problems: Vec<KernelProblem> },
    Pairs { problems: Vec<PairProblem> },
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PairProblem {
    /// A list for each member. A pair is two indices into `selected`, and votes for the class where
    /// the first has the higher value.
    pub(super) pairs: Vec<Vec<(usize, usize)>>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LinearProblem {
    pub(super) biases: Vec<f64>,
    pub(super) weights: Rows,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct KernelProblem {
    /// For each column of the weights, its row among the support vectors.
    pub(super) support: Vec<usize>,
    pub(super) biases: Vec<f64>,
    pub(super) weights: Rows,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Kernel {
    Polynomial { gamma: f64, coef0: f64, degree: u32 },
    Gaussian { gamma: f64 },
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Thresholds {
    pub(super) single: f64,
    pub(super) bagged: f64,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sigmoid {
    pub(super) slope: f64,
    pub(super) intercept: f64,
}

/// In an adapted model, `prep` and `comparison` are the new cohort's.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Adapted {
    /// Indices into `genes`, of those that are read as missing.
    pub(super) dropped: Vec<usize>,
    pub(super) trained_prep: Vec<Step>,
    pub(super) trained_comparison: Comparison,
}

/// What a new cohort is compared with.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Comparison {
    pub(super) prep: Vec<Step>,
    pub(super) typical_distance: f64,
    pub(super) typical_spread: f64,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Batches {
    pub(super) column: String,
    pub(super) known: Vec<Batch>,
}

/// For the samples of one batch, these replace the numbers of the prep's first `GeneZ`.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Batch {
    pub(super) name: String,
    pub(super) samples: usize,
    pub(super) means: Vec<f64>,
    pub(super) factors: Vec<f64>,
}

/// The log odds are `intercept` + Σ weight × (x − mean)/sd + `score_slope` × (score − `score_mean`).
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clinical {
    pub(super) intercept: f64,
    pub(super) covariates: Vec<Covariate>,
    pub(super) score_slope: f64,
    pub(super) score_mean: f64,
    /// The score halfway between the classes.
    pub(super) score_midpoint: f64,
    /// On the log odds, if it was moved.
    pub(super) threshold: Option<f64>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Covariate {
    pub(super) column: String,
    /// One without a category for a number, or else one for each category.
    pub(super) terms: Vec<Term>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Term {
    pub(super) category: Option<String>,
    pub(super) mean: f64,
    pub(super) sd: f64,
    pub(super) weight: f64,
}
