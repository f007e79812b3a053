use std::cell::RefCell;
use std::path::{Path, PathBuf};

use genebag_io::Held;
use genebag_pipeline::{DEFAULT_SEED, DecisionSettings, MethodSettings};
use serde::{Deserialize, Serialize};

use super::{Chosen, ProfileSettings};
use crate::Error;
use crate::plan::Validation;

/// The settings of a study, as its file stores them. [`Plan::new`](crate::Plan::new) checks them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Study {
    /// What a file states. In memory it is 1, since the settings decide what is written.
    pub(super) version: u32,
    /// The data sets.
    pub profiles: Vec<ProfileSettings>,
    /// The methods, which all see the same splits. The first gives the headline result.
    pub methods: Vec<MethodSettings>,
    /// The validation scheme. By default `kfold:5x10`, with fewer folds for a small class.
    pub cv: Option<String>,
    /// How many times the whole study is repeated with permuted labels.
    pub permutations: usize,
    /// Whether each method's headline result gets probabilities at a fixed gene count too, which
    /// costs inner folds. Beyond two classes, the predictions then have each class's as well.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub probabilities: bool,
    /// Whether the headline result is also fitted on a quarter, a half and three quarters of each
    /// training set.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub learning_curve: bool,
    /// The positive class's share where the calls are to be used. Probabilities and predictive
    /// values are given for it. It changes no call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prevalence: Option<f64>,
    /// A call with at least this probability is confident. It implies `probabilities`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_probability: Option<f64>,
    /// The seed of every draw.
    pub seed: u64,
    /// The name of the method that δr refers to. By default `mica-svm` if present, or the first.
    pub reference: Option<String>,
    #[serde(skip)]
    pub(crate) origin: Origin,
}

/// Where a study and its data are from. It takes no part in comparisons.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origin {
    pub(crate) file: Option<PathBuf>,
    pub(crate) chosen: Chosen,
    pub(crate) held: Held,
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Default for Study {
    fn default() -> Self {
        Self::new(Vec::new())
    }
}

impl Study {
    /// The default analysis of these profiles.
    pub fn new(profiles: Vec<ProfileSettings>) -> Self {
        let methods = vec![MethodSettings::default()];
        Self {
            version: 1,
            profiles,
            methods,
            cv: None,
            permutations: 0,
            probabilities: false,
            learning_curve: false,
            prevalence: None,
            min_probability: None,
            seed: DEFAULT_SEED,
            reference: None,
            origin: Origin::default(),
        }
    }

    /// Reads these objects in place of the files that they stand for.
    #[doc(hidden)]
    pub fn hold(&mut self, held: Held) {
        self.origin.held = held;
    }

    /// Whether `probabilities` is set or implied.
    pub(crate) fn asks_for_probabilities(&self) -> bool {
        self.probabilities || self.min_probability.is_some()
    }

    pub(crate) fn decision(&self) -> DecisionSettings {
        DecisionSettings { prevalence: self.prevalence, min_probability: self.min_probability }
    }

    /// Checks the spelling of a validation scheme.
    ///
    /// # Errors
    /// If it does not parse.
    pub fn check_scheme(scheme: &str) -> Result<(), Error> {
        scheme.parse::<Validation>().map(drop)
    }

    /// Changes the path of every file that the study reads.
    pub fn map_paths(&mut self, change: impl Fn(&Path) -> PathBuf) {
        let change_scheme = |cv: &mut Option<String>| {
            if let Some(Ok(Validation::File(path))) = cv.as_deref().map(str::parse) {
                *cv = Some(Validation::File(change(&path)).to_string());
            }
        };
        change_scheme(&mut self.cv);
        for profile in &mut self.profiles {
            change_scheme(&mut profile.cv);
            profile.map_paths(&change);
        }
    }

    /// The absolute path of one of the study's files, with every link followed. A joined matrix
    /// keeps its own name, since that names its cohort.
    pub(crate) fn real_path(&self, file: &Path) -> std::io::Result<PathBuf> {
        let mut joined = self.profiles.iter().filter(|it| !it.further_matrices.is_empty());
        match (file.parent(), file.file_name()) {
            (Some(folder), Some(name)) if joined.any(|it| it.matrices().any(|own| own == file)) => {
                Ok(Path::new(".").join(folder).canonicalize()?.join(name))
            }
            _ => file.canonicalize(),
        }
    }

    /// Every file that the study reads.
    #[doc(hidden)]
    pub fn files(&self) -> Vec<PathBuf> {
        let files = RefCell::new(Vec::new());
        self.clone().map_paths(|path| {
            files.borrow_mut().push(path.to_owned());
            path.to_owned()
        });
        files.into_inner()
    }
}
