use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use genebag_cohort::Cohort;
use genebag_core::{Note, counted};
use genebag_pipeline::Method;

use super::edits::{read_profile, warn_of_overrides};
use super::profile::Profile;
use crate::{Error, ProfileSettings, Study};

const MOST_PERMUTATIONS: usize = 1_000_000;

/// A study that is ready to run: every setting is checked against the data.
#[derive(Debug)]
pub struct Plan {
    /// As it was given.
    pub(crate) asked: Study,
    /// With every default that the data decide filled in, and absolute paths.
    pub(crate) study: Study,
    pub(crate) profiles: Arc<[Profile]>,
    /// The method that δr refers to.
    pub(crate) reference: usize,
}

impl Plan {
    /// Reads the data and draws the splits.
    ///
    /// # Errors
    /// If a file cannot be read, or a setting is not valid or does not suit the data.
    pub fn new(study: &Study) -> Result<Self, Error> {
        Self::resolve(study, read_profiles(study)?)
    }

    /// Takes the data from memory, and draws the splits.
    ///
    /// The study needs no profiles. If it has them, each gives its cohort a name, prep steps and a
    /// scheme. The cohort's own roles name the label, the group and the batch.
    ///
    /// # Errors
    /// If a cohort's parts do not fit together, a profile says how to read a file, or a setting is
    /// not valid or does not suit the data.
    pub fn from_cohorts(
        study: &Study,
        cohorts: impl IntoIterator<Item = Cohort>,
    ) -> Result<Self, Error> {
        let cohorts: Vec<Cohort> = cohorts.into_iter().collect();
        let count = cohorts.len();
        check_size(study, count)?;
        if !study.profiles.is_empty() && study.profiles.len() != count {
            return Err(Error::Setting(format!(
                "the study has {} for {}; give one for each, or none",
                counted(study.profiles.len(), "profile"),
                counted(count, "cohort")
            )));
        }
        let mut profiles = Vec::new();
        for (index, cohort) in cohorts.into_iter().enumerate() {
            let mut settings: ProfileSettings =
                study.profiles.get(index).cloned().unwrap_or_default();
            settings.name.get_or_insert_with(|| match count {
                1 => "cohort".into(),
                _ => format!("cohort-{}", index + 1),
            });
            profiles.push(Profile::in_memory(cohort, settings, study)?);
        }
        warn_of_overrides(study, &mut profiles);
        Self::resolve(study, profiles)
    }

    /// Each profile's name, with what there is to say about it before the run.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = (&str, &[Note])> {
        self.profiles.iter().map(|profile| (profile.name(), &profile.notes[..]))
    }

    pub(crate) fn resolve(study: &Study, profiles: Vec<Profile>) -> Result<Self, Error> {
        let names: Vec<&str> = profiles[0].pipeline.methods().iter().map(Method::name).collect();
        for profile in &profiles {
            check_unique("method", profile.methods().iter().map(Method::name))?;
        }
        check_unique("profile", profiles.iter().map(Profile::name))?;
        let reference = reference(study, &names)?;

        let mut resolved = study.clone();
        resolved.reference = Some(names[reference].into());
        resolved.profiles = profiles.iter().map(|profile| profile.settings.clone()).collect();
        if let [only] = &mut resolved.profiles[..] {
            resolved.cv = only.cv.take();
        }
        for (index, settings) in resolved.methods.iter_mut().enumerate() {
            let first = profiles[0].methods()[index].settings();
            if profiles.iter().all(|profile| profile.methods()[index].settings() == first) {
                *settings = first.clone();
            }
        }
        resolved.map_paths(|path| absolute(study, path));
        Ok(Self { asked: study.clone(), study: resolved, profiles: profiles.into(), reference })
    }

    /// The same plan, with no copy of its data.
    pub(crate) fn share(&self) -> Self {
        let (asked, study) = (self.asked.clone(), self.study.clone());
        Self { asked, study, profiles: self.profiles.clone(), ..*self }
    }
}

pub(crate) fn read_profiles(study: &Study) -> Result<Vec<Profile>, Error> {
    check_size(study, study.profiles.len())?;
    study.check_backslashes()?;
    let mut profiles = Vec::new();
    for index in 0..study.profiles.len() {
        profiles.push(read_profile(study, index)?);
    }
    warn_of_overrides(study, &mut profiles);
    Ok(profiles)
}

/// A path stays as it is where the absolute one is not UTF-8, since a scheme holds its path as text.
fn absolute(study: &Study, path: &Path) -> PathBuf {
    let absolute = study.real_path(path).ok().filter(|absolute| absolute.to_str().is_some());
    absolute.unwrap_or_else(|| path.to_owned())
}

fn check_size(study: &Study, profiles: usize) -> Result<(), Error> {
    if profiles == 0 || study.methods.is_empty() {
        return Err(Error::Setting("a study needs at least one profile and one method".into()));
    }
    study.decision().check().map_err(|cause| Error::Setting(cause.to_string()))?;
    if study.permutations > MOST_PERMUTATIONS {
        return Err(Error::Setting(format!(
            "{} permutations are past the limit of {MOST_PERMUTATIONS}",
            study.permutations
        )));
    }
    Ok(())
}

fn check_unique<'a>(kind: &str, mut names: impl Iterator<Item = &'a str>) -> Result<(), Error> {
    let mut seen = HashSet::new();
    match names.find(|name| !seen.insert(name.to_lowercase())) {
        Some(name) => Err(Error::Setting(format!(
            "the {kind} `{name}` comes twice; leave one out, or give each its own `name` in a study file"
        ))),
        None => Ok(()),
    }
}

fn reference(study: &Study, methods: &[&str]) -> Result<usize, Error> {
    let find = |wanted: &str| methods.iter().position(|name| name.eq_ignore_ascii_case(wanted));
    match &study.reference {
        None => Ok(find("mica-svm").unwrap_or(0)),
        Some(wanted) => find(wanted).ok_or_else(|| {
            Error::Setting(format!(
                "the reference `{wanted}` is none of the methods: {}",
                methods.join(", ")
            ))
        }),
    }
}
