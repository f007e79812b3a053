//! Format 1, as the first release reads and writes it. Nothing here may change.

use serde::{Deserialize, Serialize};

pub(super) const VERSION: u32 = 1;

pub(super) type Rows = Vec<Vec<f64>>;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    pub(super) genebag: String,
    pub(super) prep: String,
    pub(super) method: Method,
    pub(super) seed: u64,
    pub(super) cost: Option<f64>,
    pub(super) class_sizes: Vec<usize>,
    pub(super) data_sha256: String,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Method {
    pub(super) name: Option<String>,
    pub(super) method: String,
    pub(super) filter: Option<String>,
    pub(super) genes: Option<String>,
    pub(super) gene_list: Vec<String>,
    pub(super) kernel: String,
    pub(super) c: f64,
    pub(super) tune_c: bool,
    pub(super) gamma: Option<f64>,
    pub(super) degree: u32,
    pub(super) coef0: f64,
    pub(super) bags: usize,
    pub(super) balanced_bootstrap: bool,
    pub(super) class_weights: bool,
    pub(super) tune_threshold: bool,
    pub(super) components: Option<usize>,
    pub(super) variance: Option<f64>,
    pub(super) mica_levels: usize,
    pub(super) mica_finest: usize,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Learned {
    pub(super) classes: Vec<String>,
    pub(super) rule: String,
    /// Slope and intercept.
    pub(super) sigmoid: Option<(f64, f64)>,
    pub(super) genes: Vec<String>,
    pub(super) prep: Vec<Step>,
    pub(super) selected: Vec<usize>,
    pub(super) reduction: Vec<Reduction>,
    pub(super) problems: Vec<Problem>,
    pub(super) comparison_prep: Vec<Step>,
    pub(super) typical_distance: f64,
    pub(super) typical_spread: f64,
}

#[derive(Clone, Serialize, Deserialize)]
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
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Reduction {
    Details { gene_count: usize, levels: Vec<(Vec<f64>, Vec<f64>)> },
    Projection { centre: Vec<f64>, loadings: Rows },
    Factors { shift: f64, basis: Rows, means: Vec<f64>, deviations: Vec<f64> },
}

/// The first member is the single classifier. A moved threshold is part of the biases.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Problem {
    pub(super) basis: Basis,
    pub(super) biases: Vec<f64>,
    pub(super) weights: Rows,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) enum Basis {
    Features,
    Polynomial { gamma: f64, coef0: f64, degree: u32, support_vectors: Rows },
    Gaussian { gamma: f64, support_vectors: Rows },
}
