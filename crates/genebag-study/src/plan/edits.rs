//! Settings that were filled in when a study was saved, and now stand in the way of an edit.

use genebag_core::Note;
use genebag_pipeline::{Method, MethodSettings};

use super::choice::Choice;
use super::profile::Profile;
use super::validation::Validation;
use crate::{Error, Study};

/// Reads a profile, and makes the choices of a saved study again. Where they come out the same,
/// the run has the notes that explain them. Where they do not, the file's values hold, with a warning.
pub(super) fn read_profile(study: &Study, index: usize) -> Result<Profile, Error> {
    let read = |study: &Study| Profile::read(study.profiles[index].clone(), study);
    let mut saved = Choice::all_for(index, study);
    saved.retain(|choice| choice.saved_value(study).is_some());
    // A pipe cannot be read a second time.
    if saved.is_empty() || !study.files().iter().all(|file| file.is_file()) {
        return read(study);
    }

    let mut open = study.clone();
    saved.iter().for_each(|choice| choice.set(&mut open, None));
    let Ok(afresh) = read(&open) else { return read(study) };
    let mut warnings = Vec::new();
    for choice in saved {
        let warning = outdated(choice, study, &afresh);
        warnings.extend(warning.filter(|warning| !warnings.contains(warning)));
    }
    if warnings.is_empty() {
        return Ok(afresh);
    }

    drop(afresh);
    let mut profile = read(study).map_err(|error| {
        let causes: Vec<&str> = warnings.iter().map(Note::text).collect();
        Error::Setting(format!("{error}. {}", causes.join(". ")))
    })?;
    profile.notes.extend(warnings);
    Ok(profile)
}

fn outdated(choice: Choice, study: &Study, afresh: &Profile) -> Option<Note> {
    let (field, saved, fresh) = (choice.field(), choice.value(study)?, choice.value_in(afresh));
    (fresh != Some(saved)).then(|| {
        let fresh = fresh.map_or("none".into(), |value| format!("{value:?}"));
        overridden(format!(
            "`{field}: {saved:?}` was chosen when the study was saved, and overrides what suits it \
             now, {fresh}; remove that field to follow the edit, or its mark after `// chosen:` to keep it"
        ))
    })
}

/// Warns of what a file without marks can show too, such as one that has every field filled in.
pub(super) fn warn_of_overrides(study: &Study, profiles: &mut [Profile]) {
    let names: Vec<Note> = study.methods.iter().filter_map(name_of_another_method).collect();
    let unused = unused_scheme(study, profiles);
    for profile in profiles {
        profile.notes.extend(names.iter().cloned());
        profile.notes.extend(unused.map(|scheme| {
            overridden(format!(
                "this profile's own `cv`, {}, overrides the study's, {scheme}, which no profile \
                 uses; remove one of the two",
                profile.validation
            ))
        }));
    }
}

fn name_of_another_method(settings: &MethodSettings) -> Option<Note> {
    let (name, method) = (settings.name.as_deref()?, settings.method.trim());
    let is_name = |method: &str| method.eq_ignore_ascii_case(name);
    (!is_name(method) && Method::names().iter().any(|other| is_name(other))).then(|| {
        overridden(format!(
            "the results of {method} are called {name}, which is another method, since `name` \
             overrides `method` in tables; remove or change `name`"
        ))
    })
}

/// The scheme of a lone profile is saved as the study's, so its own can only be the user's wish.
fn unused_scheme<'a>(study: &'a Study, profiles: &[Profile]) -> Option<&'a str> {
    let text = study.cv.as_deref().filter(|_| profiles.len() > 1)?;
    let scheme = text.parse::<Validation>().ok();
    let is_used = profiles.iter().any(|profile| Some(&profile.validation) == scheme.as_ref());
    (!is_used).then_some(text)
}

fn overridden(text: String) -> Note {
    Note::warning(text).with_kind("overridden-edit")
}
