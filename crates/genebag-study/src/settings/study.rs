use std::path::{Path, PathBuf};

use genebag_pipeline::{DEFAULT_SEED, MethodSettings};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::ProfileSettings;
use crate::Error;
use crate::error::InFile;
use crate::plan::Validation;

const VERSION: u32 = 1;

/// The settings of a study, as its file stores them. [`Plan::new`](crate::Plan::new) checks them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Study {
    version: u32,
    /// The data sets.
    pub profiles: Vec<ProfileSettings>,
    /// The methods, which all see the same splits. The first gives the headline result.
    pub methods: Vec<MethodSettings>,
    /// The validation scheme. By default `kfold:5x10`, with fewer folds for a small class.
    pub cv: Option<String>,
    /// How many times the whole study is repeated with permuted labels.
    pub permutations: usize,
    /// The seed of every draw.
    pub seed: u64,
    /// The name of the method that δr refers to. By default `mica-svm` if present, or the first.
    pub reference: Option<String>,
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
            version: VERSION,
            profiles,
            methods,
            cv: None,
            permutations: 0,
            seed: DEFAULT_SEED,
            reference: None,
        }
    }

    /// Reads a study file. Its paths are taken as relative to it.
    ///
    /// # Errors
    /// If the file cannot be read or parsed, or is from a newer release.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let mut study = Self::from_ron(&genebag_io::read_text(path)?).in_file(path)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        study.map_paths(|own| folder.join(own));
        Ok(study)
    }

    pub(crate) fn from_ron(text: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        #[serde(rename = "Study")]
        struct Header {
            version: u32,
        }
        let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
        if let Ok(Header { version }) = options.from_str(text)
            && version > VERSION
        {
            return Err(format!(
                "the study has format version {version}, from a newer genebag; upgrade genebag to open it"
            ));
        }
        let study: Self = options.from_str(text).map_err(|error| {
            let (line, column) = (error.span.start.line, error.span.start.col);
            let whole = text.lines().nth(line.saturating_sub(1)).unwrap_or_default();
            let near: String = whole.chars().skip(column.saturating_sub(20)).take(40).collect();
            format!(
                "line {line}, near {:?}: {}; `genebag example DIR` writes a study file to start from",
                near.trim(),
                error.code
            )
        })?;
        if study.version == 0 {
            Err("there is no format version 0; write `version: 1`".into())
        } else {
            Ok(study)
        }
    }

    pub(crate) fn to_ron(&self) -> Result<String, Error> {
        let layout = PrettyConfig::new().new_line("\n").extensions(Extensions::IMPLICIT_SOME);
        let text = ron::ser::to_string_pretty(self, layout);
        text.map(|text| text + "\n")
            .map_err(|cause| Error::Setting(format!("the study cannot be written: {cause}")))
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
}
