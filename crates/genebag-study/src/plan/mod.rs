//! A study with its data loaded, its settings resolved and its splits drawn.

mod profile;
mod split_file;
mod validation;
mod warnings;

use std::collections::HashSet;

use genebag_core::Note;
use genebag_pipeline::Method;

pub(crate) use profile::Profile;
pub(crate) use validation::Validation;
pub use warnings::{design_warnings, likely_group};

use crate::{Error, Study};

const MOST_PERMUTATIONS: usize = 1_000_000;

/// A study that is ready to run: every setting is checked against the data.
#[derive(Debug)]
pub struct Plan {
    /// With every default that the data decide filled in, and absolute paths.
    pub(crate) study: Study,
    pub(crate) profiles: Vec<Profile>,
    pub(crate) reference: usize,
}

impl Plan {
    /// Reads the data and draws the splits.
    ///
    /// # Errors
    /// If a file cannot be read, or a setting is not valid or does not suit the data.
    pub fn new(study: &Study) -> Result<Self, Error> {
        if study.profiles.is_empty() || study.methods.is_empty() {
            return Err(Error::Setting("a study needs at least one profile and one method".into()));
        }
        if study.permutations > MOST_PERMUTATIONS {
            return Err(Error::Setting(format!(
                "{} permutations are past the limit of {MOST_PERMUTATIONS}",
                study.permutations
            )));
        }
        let profiles = study
            .profiles
            .iter()
            .map(|settings| Profile::load(settings, study))
            .collect::<Result<Vec<_>, _>>()?;
        let names: Vec<&str> = profiles[0].methods().iter().map(Method::name).collect();
        check_unique("method", names.iter().copied())?;
        check_unique("profile", profiles.iter().map(Profile::name))?;
        let find = |wanted: &str| names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
        let reference = match &study.reference {
            None => find("mica-svm").unwrap_or(0),
            Some(wanted) => find(wanted).ok_or_else(|| {
                Error::Setting(format!(
                    "the reference `{wanted}` is none of the methods: {}",
                    names.join(", ")
                ))
            })?,
        };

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
        resolved.map_paths(|path| path.canonicalize().unwrap_or_else(|_| path.to_owned()));
        Ok(Self { study: resolved, profiles, reference })
    }

    /// Each profile's name, with what there is to say about it before the run.
    pub fn notes(&self) -> impl ExactSizeIterator<Item = (&str, &[Note])> {
        self.profiles.iter().map(|profile| (profile.name(), &profile.notes[..]))
    }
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
