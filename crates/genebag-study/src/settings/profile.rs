use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use genebag_io::{Source, profile_name};
use genebag_options::{Further, Stored, find};
use genebag_prep::Prep;
use serde::{Deserialize, Serialize};

use crate::Error;

/// One data set of a study. The fields are those of the command line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[serde(from = "Stored<ProfileSettings>", into = "Stored<ProfileSettings>")]
#[non_exhaustive]
pub struct ProfileSettings {
    /// The name in tables. By default the matrix's file name without extensions.
    pub name: Option<String>,
    /// The expression file, or a folder with a file for each sample.
    pub matrix: PathBuf,
    /// The sample sheet or .cls file.
    pub samples: Option<PathBuf>,
    /// Further cohorts, which are joined with the first. A file lists them in `matrix`.
    pub further_matrices: Vec<PathBuf>,
    /// A sheet for each further matrix, if they do not share one. A file lists them in `samples`.
    pub further_samples: Vec<PathBuf>,
    /// The column of classes.
    pub label: Option<String>,
    /// The positive class.
    pub positive: Option<String>,
    /// The column whose units stay on one side of every split.
    pub group: Option<String>,
    /// The column of batches, to plot and to check against the classes.
    pub batch: Option<String>,
    /// Conditions on the samples to use, such as `site=Oslo` and `age>=50`.
    #[serde(rename = "where")]
    pub filters: Vec<String>,
    /// Patterns of genes to leave out.
    pub exclude: Vec<String>,
    /// `rows` or `columns`.
    pub samples_in: Option<String>,
    /// The encoding of text that is not Unicode.
    pub encoding: Option<String>,
    /// The worksheet of a workbook.
    pub worksheet: Option<String>,
    /// The format of the matrix.
    pub format: Option<String>,
    /// Prep steps, `none` or `auto`.
    pub prep: String,
    /// This profile's validation scheme, in place of the study's.
    pub cv: Option<String>,
    pub(super) further: Further,
}

impl Default for ProfileSettings {
    fn default() -> Self {
        Self::new(PathBuf::new())
    }
}

impl ProfileSettings {
    /// A matrix with every other setting at its default.
    pub fn new(matrix: impl Into<PathBuf>) -> Self {
        Self {
            name: None,
            matrix: matrix.into(),
            samples: None,
            further_matrices: Vec::new(),
            further_samples: Vec::new(),
            label: None,
            positive: None,
            group: None,
            batch: None,
            filters: Vec::new(),
            exclude: Vec::new(),
            samples_in: None,
            encoding: None,
            worksheet: None,
            format: None,
            prep: "auto".into(),
            cv: None,
            further: Further::default(),
        }
    }

    /// Sets data options as the command does, by its names and in its words. One that may be
    /// repeated gains a value.
    ///
    /// ```
    /// let mut profile = genebag_study::ProfileSettings::new("matrix.tsv");
    /// profile.set([("where", "site=Oslo"), ("samples-in", "rows")])?;
    /// assert_eq!(profile.filters, ["site=Oslo"]);
    /// assert!(profile.set([("samples-in", "diagonals")]).is_err());
    /// # Ok::<(), genebag_study::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no option of a name, or it does not take the value.
    pub fn set<'a>(
        &mut self,
        options: impl IntoIterator<Item = (&'a str, impl AsRef<OsStr>)>,
    ) -> Result<(), Error> {
        for (name, value) in options {
            self.set_one(name, value.as_ref()).map_err(Error::Setting)?;
        }
        Ok(())
    }

    /// The data options that are set, each with one value. Those that may be repeated come last.
    #[doc(hidden)]
    pub fn options(&self) -> Vec<(&'static str, OsString)> {
        let sheets = self.samples.iter().chain(&self.further_samples);
        let mut options = Vec::from_iter(sheets.map(|path| ("samples", path.into())));
        let texts = [
            ("label", self.label.as_slice()),
            ("positive", self.positive.as_slice()),
            ("group", self.group.as_slice()),
            ("batch", self.batch.as_slice()),
            ("samples_in", self.samples_in.as_slice()),
            ("format", self.format.as_slice()),
            ("encoding", self.encoding.as_slice()),
            ("worksheet", self.worksheet.as_slice()),
            ("where", &self.filters),
            ("exclude", &self.exclude),
        ];
        for (name, values) in texts {
            options.extend(values.iter().map(|value| (name, value.into())));
        }
        options.extend(self.further.iter().map(|(name, value)| (name, value.into())));
        options
    }

    /// What to read for this profile.
    ///
    /// # Errors
    /// If there is no matrix, or a condition, the orientation or the format does not parse.
    pub fn source(&self) -> Result<Source, Error> {
        if self.matrix.as_os_str().is_empty() {
            return Err(Error::Setting("a profile has no `matrix`".into()));
        }
        let mut source = Source::new(&self.matrix);
        for (name, value) in self.options() {
            let option = find(&Source::options(), name).map_err(Error::Setting)?;
            option.apply(&mut source, &value).map_err(Error::Setting)?;
        }
        // Callers may look for the batch among the further columns, as is promised.
        source.columns.extend(self.batch.clone());
        source.further_matrices.clone_from(&self.further_matrices);
        source.keeps_scale = !self.further_matrices.is_empty()
            && self.prep.parse::<Prep>().is_ok_and(|prep| prep.takes_logs());
        Ok(source)
    }

    /// The name in tables where none is given: the matrix's, or the first cohort's with a count of
    /// the others.
    #[doc(hidden)]
    pub fn default_name(&self) -> String {
        match self.matrices().map(|path| profile_name(path)).min() {
            Some(first) if !self.further_matrices.is_empty() => {
                format!("{first}-and-{}-more", self.further_matrices.len())
            }
            first => first.unwrap_or_default(),
        }
    }

    /// The matrix, and then any further ones.
    #[doc(hidden)]
    pub fn matrices(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.matrix].into_iter().chain(&self.further_matrices)
    }

    pub(super) fn map_paths(&mut self, change: impl Fn(&Path) -> PathBuf) {
        if !self.matrix.as_os_str().is_empty() {
            self.matrix = change(&self.matrix);
        }
        self.samples = self.samples.as_deref().map(&change);
        for path in self.further_matrices.iter_mut().chain(&mut self.further_samples) {
            *path = change(path);
        }
        for path in self.further.paths_mut() {
            *path = change(path.as_ref()).display().to_string();
        }
    }

    fn set_one(&mut self, name: &str, value: &OsStr) -> Result<(), String> {
        let option = find(&Source::options(), name)?;
        let mut read = Source::default();
        option.apply(&mut read, value)?;
        let text = value.to_string_lossy().into_owned();
        match option.name {
            "samples" if self.samples.is_some() => self.further_samples.extend(read.samples),
            "samples" => self.samples = read.samples,
            "label" => self.label = read.label,
            "positive" => self.positive = read.positive,
            "group" => self.group = read.group,
            "batch" => self.batch = read.batch,
            "samples_in" => self.samples_in = read.orientation.map(|it| it.to_string()),
            "format" => self.format = read.format.map(|it| it.to_string()),
            "encoding" => self.encoding = read.encoding,
            "worksheet" => self.worksheet = read.worksheet,
            "where" => self.filters.push(text),
            "exclude" => self.exclude.push(text),
            _ => self.further.keep(option, &text),
        }
        Ok(())
    }

    /// Records the covariates of a cohort in memory, whose names need not parse as a list.
    pub(crate) fn keep_covariates(&mut self, names: &[String]) -> Result<(), Error> {
        let option = find(&Source::options(), "covariates").map_err(Error::Setting)?;
        names.iter().for_each(|name| self.further.keep(option, name));
        Ok(())
    }

    pub(super) fn set_further(&mut self, name: &str, value: &str) -> Option<Result<(), String>> {
        find(&Source::options(), name).is_ok().then(|| self.set_one(name, value.as_ref()))
    }
}
