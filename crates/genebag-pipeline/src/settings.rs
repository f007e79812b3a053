use genebag_options::{Further, Stored};
use serde::{Deserialize, Serialize};

/// The seed of a run that names none.
pub const DEFAULT_SEED: u64 = 1;

/// A method as study and model files store it. [`Method::new`](crate::Method::new) checks it.
///
/// [`Self::set`] takes the filter's, the bags' and the learners' options as the command does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[serde(from = "Stored<MethodSettings>", into = "Stored<MethodSettings>")]
#[non_exhaustive]
pub struct MethodSettings {
    /// The name in tables. By default it is `method`.
    pub name: Option<String>,
    /// `svm`, `lda` or `dlda`, alone or after `pca-`, `ica-`, `nmf-` or `mica-`; or `enet`, `pam` or
    /// `tsp`, which choose their own genes.
    pub method: String,
    /// `golub`, `welch`, `bw` or `rfe`. By default `golub`, or `bw` for more than two classes.
    pub filter: Option<String>,
    /// Counts, `all`, `tuned`, `blend` and `smallest`, with commas. By default the powers of two up to
    /// 1,024, `all` and `tuned`; with a `gene_list`, `all`.
    pub genes: Option<String>,
    /// The ids of the only genes to use, if any.
    pub gene_list: Vec<String>,
    /// `linear`, `poly` or `rbf`.
    pub kernel: String,
    /// The SVM's cost of an error.
    pub c: f64,
    /// Whether inner cross-validation chooses `c` from the powers of ten from 0.001 to 100.
    pub tune_c: bool,
    /// The kernel's γ. By default one over the number of features.
    pub gamma: Option<f64>,
    /// The polynomial kernel's degree.
    pub degree: u32,
    /// The polynomial kernel's constant.
    pub coef0: f64,
    /// The number of bootstrap members; 0 fits the single classifier only.
    pub bags: usize,
    /// Whether each bag draws equally from the classes.
    pub balanced_bootstrap: bool,
    /// Whether each class weighs the same in a fit, whatever its size.
    pub class_weights: bool,
    /// Whether inner cross-validation chooses the threshold for balanced accuracy.
    pub tune_threshold: bool,
    /// The number of components that a reduction keeps.
    pub components: Option<usize>,
    /// The share of the variance that PCA, ICA or MICA keeps, in place of `components`.
    pub variance: Option<f64>,
    /// The levels of MICA's wavelet transform.
    pub mica_levels: usize,
    /// How many of the finest levels MICA simplifies (τ).
    pub mica_finest: usize,
    pub(crate) further: Further,
}

impl Default for MethodSettings {
    fn default() -> Self {
        Self {
            name: None,
            method: "svm".into(),
            filter: None,
            genes: None,
            gene_list: Vec::new(),
            kernel: "linear".into(),
            c: 1.0,
            tune_c: false,
            gamma: None,
            degree: 3,
            coef0: 0.0,
            bags: 100,
            balanced_bootstrap: false,
            class_weights: false,
            tune_threshold: false,
            components: None,
            variance: None,
            mica_levels: 12,
            mica_finest: 3,
            further: Further::default(),
        }
    }
}
