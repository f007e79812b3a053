use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use genebag_cohort::{Cohort, Column};
use genebag_core::{Labels, Note, Seed, list_some};
use genebag_cv::{self as cv, Scheme, Split, leave_one_level_out, possible_folds};

use super::{split_file, split_memory};
use crate::Error;

const DEFAULT_FOLDS: usize = 5;
const DEFAULT_REPEATS: usize = 10;

/// The value of `--cv`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Validation {
    Drawn(Scheme),
    /// A column of `train` and `test`.
    Column(String),
    /// Leaves out each value of a column in turn.
    By(String),
    File(PathBuf),
}

impl Validation {
    pub(crate) fn default_for(labels: &Labels, notes: &mut Vec<Note>) -> Self {
        let folds = possible_folds(labels).clamp(2, DEFAULT_FOLDS);
        if folds < DEFAULT_FOLDS {
            notes.push(Note::info(format!("the smallest class allows only {folds} folds, so the scheme is kfold:{folds}x{DEFAULT_REPEATS}")).with_kind("fewer-folds"));
        }
        Self::Drawn(Scheme::KFold { folds, repeats: DEFAULT_REPEATS })
    }

    pub(crate) fn column(&self) -> Option<&str> {
        match self {
            Self::Column(name) | Self::By(name) => Some(name),
            _ => None,
        }
    }

    pub(crate) fn is_bootstrap(&self) -> bool {
        matches!(self, Self::Drawn(Scheme::Bootstrap { .. }))
    }

    /// The column whose values are left out in turn.
    pub(crate) fn sites(&self) -> Option<&str> {
        if let Self::By(name) = self { Some(name) } else { None }
    }

    pub(crate) fn splits(
        &self,
        cohort: &Cohort,
        profile: &str,
        seed: Seed,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Split>, Error> {
        let failed = |problem: String| {
            Error::Setting(format!("{profile}: the scheme {self} does not work: {problem}"))
        };
        let ids = cohort.dataset.sample_ids();
        let splits = match self {
            Self::Drawn(scheme) => {
                let count = split_memory::split_count(*scheme, &cohort.labels);
                split_memory::check(count, ids.len()).map_err(failed)?;
                return Self::draw(*scheme, &cohort.labels, seed)
                    .map_err(|cause| failed(explain(&cause, cohort)));
            }
            Self::Column(name) => {
                vec![by_role(cohort.annotations.column(name)?, ids, notes).map_err(failed)?]
            }
            Self::By(name) => by_level(cohort.annotations.column(name)?, ids).map_err(failed)?,
            Self::File(path) => split_file::read(path, profile, ids)?,
        };
        for (index, split) in splits.iter().enumerate() {
            split.check(&cohort.labels).map_err(|cause| {
                failed(format!("in split {}, {}", index + 1, explain(&cause, cohort)))
            })?;
        }
        Ok(splits)
    }

    pub(crate) fn draw(
        scheme: Scheme,
        labels: &Labels,
        seed: Seed,
    ) -> Result<Vec<Split>, cv::Error> {
        scheme.splits(labels, seed.child("splits", 0))
    }

    pub(crate) fn description(&self, splits: &[Split]) -> String {
        match *self {
            Self::Drawn(Scheme::KFold { folds, repeats: 1 }) => {
                format!("stratified {folds}-fold cross-validation")
            }
            Self::Drawn(Scheme::KFold { folds, repeats }) => {
                format!("stratified {folds}-fold cross-validation, repeated {repeats} times")
            }
            Self::Drawn(Scheme::Holdout { share, trials }) => {
                let splits = if trials == 1 { "split" } else { "splits" };
                format!(
                    "{trials} stratified hold-out {splits} with {}% of each class for testing",
                    (share * 1e4).round() / 100.0
                )
            }
            Self::Drawn(Scheme::LeaveOneOut) => "leave-one-out cross-validation".into(),
            Self::Drawn(Scheme::Bootstrap { draws }) => {
                format!("{draws} bootstrap samples, each tested on the samples not drawn")
            }
            Self::By(ref name) => {
                format!("leaving out each of the {} values of {name} in turn", splits.len())
            }
            _ => match splits {
                [only] => format!(
                    "one fixed split into {} training and {} test samples",
                    only.train().len(),
                    only.test().len()
                ),
                _ => format!("{} given splits", splits.len()),
            },
        }
    }
}

fn by_role(column: &Column, ids: &[String], notes: &mut Vec<Note>) -> Result<Split, String> {
    let (mut train, mut test, mut neither) = (Vec::new(), Vec::new(), Vec::new());
    for (sample, role) in column.values().iter().enumerate() {
        match role.as_deref().map(|role| (role, split_file::is_test(role))) {
            Some((_, Some(true))) => test.push(sample),
            Some((_, Some(false))) => train.push(sample),
            Some((role, None)) => {
                return Err(format!(
                    "sample {} has `{role}`, and the column must hold `train` or `test`",
                    ids[sample]
                ));
            }
            None => neither.push(&ids[sample]),
        }
    }
    if !neither.is_empty() {
        notes.push(
            Note::warning(format!(
                "{} samples have no value in {} and are left out: {}",
                neither.len(),
                column.name(),
                list_some(&neither)
            ))
            .with_kind("samples-without-role"),
        );
    }
    Ok(Split::new(0, train, test))
}

fn by_level(column: &Column, ids: &[String]) -> Result<Vec<Split>, String> {
    let levels = column.levels();
    if levels.len() < 2 {
        return Err("the column needs at least two values".into());
    }
    split_memory::check(levels.len(), ids.len())?;
    let level = |(value, id): (&Option<String>, &String)| {
        levels
            .iter()
            .position(|(level, _)| Some(*level) == value.as_deref())
            .ok_or(format!("sample {id} has no value in the column"))
    };
    Ok(leave_one_level_out(
        &column.values().iter().zip(ids).map(level).collect::<Result<Vec<_>, _>>()?,
    ))
}

/// Puts names to the indices in an error, and says what to do.
fn explain(cause: &cv::Error, cohort: &Cohort) -> String {
    let ids = cohort.dataset.sample_ids();
    match *cause {
        cv::Error::ClassTooSmall { class, units, needed } => {
            let unit = if cohort.labels.group_count() < ids.len() { "group" } else { "sample" };
            let advice = match possible_folds(&cohort.labels) {
                0 | 1 => "no scheme can both train and test on it, so add samples or leave the class out with --where".into(),
                folds => format!("use --cv kfold:{}x{DEFAULT_REPEATS}", folds.min(DEFAULT_FOLDS)),
            };
            let plural = if units == 1 { "" } else { "s" };
            format!(
                "class {} has {units} {unit}{plural} and needs {needed}; {advice}",
                cohort.class_names[class]
            )
        }
        cv::Error::ClassAbsent { class } => {
            format!("no training sample is of class {}", cohort.class_names[class])
        }
        cv::Error::SampleOnBothSides { sample } => {
            format!("sample {} is in both training and test", ids[sample])
        }
        cv::Error::GroupOnBothSides { sample } => {
            format!("the group of sample {} is in both training and test", ids[sample])
        }
        _ => cause.to_string(),
    }
}

impl FromStr for Validation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (kind, rest) = text.split_once(':').unwrap_or((text, ""));
        match (kind.trim().to_lowercase().as_str(), rest.trim()) {
            ("column" | "by" | "file", "") => Err(Error::Setting(format!(
                "the scheme `{text}` needs a name after a colon, as in column:split, by:site or file:splits.tsv"
            ))),
            ("column", name) => Ok(Self::Column(name.into())),
            ("by", name) => Ok(Self::By(name.into())),
            ("file", path) => Ok(Self::File(path.into())),
            _ => text.parse().map(Self::Drawn).map_err(|cause: cv::Error| {
                Error::Setting(format!(
                    "{cause}; for given splits there are column:NAME, by:NAME and file:PATH"
                ))
            }),
        }
    }
}

impl fmt::Display for Validation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drawn(scheme) => scheme.fmt(f),
            Self::Column(name) => write!(f, "column:{name}"),
            Self::By(name) => write!(f, "by:{name}"),
            Self::File(path) => write!(f, "file:{}", path.display()),
        }
    }
}
