//! What the column `file` calls each cohort.

use std::path::Path;

use genebag_cohort::{Error, fold};

use crate::file_name::{profile_name, without_folders};

/// Each file's name without its extensions. Files that share that get as much of their paths as
/// tells them apart.
pub(super) fn cohort_names(paths: &[&Path]) -> Result<Vec<String>, Error> {
    let choices: Vec<Vec<String>> = paths.iter().map(|path| longer_and_longer(path)).collect();
    let mut names = Vec::new();
    for (path, own) in paths.iter().zip(&choices) {
        let holders = |name: &String| {
            choices.iter().filter(|other| other.iter().any(|it| fold(it) == fold(name))).count()
        };
        let name = own.iter().find(|name| holders(name) == 1).ok_or_else(|| {
            Error::Setting(format!("{} is given twice; leave one out", path.display()))
        })?;
        names.push(name.clone());
    }
    Ok(names)
}

/// The name that a file had among some `cohorts`, or else its shortest.
pub(crate) fn name_among(path: &Path, cohorts: &[String]) -> String {
    let known = longer_and_longer(path).into_iter().rfind(|name| cohorts.contains(name));
    known.unwrap_or_else(|| profile_name(path))
}

/// `colon`, `oslo/colon` and so on, and then the same with the extensions. The folders are the real
/// ones, so that a saved study, whose paths are absolute, gives the same names.
fn longer_and_longer(path: &Path) -> Vec<String> {
    let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    let folder = folder.canonicalize().unwrap_or(folder);
    let mut names = Vec::new();
    for mut name in [profile_name(path), without_folders(path)] {
        names.push(name.clone());
        for above in folder.ancestors().filter_map(Path::file_name) {
            name = format!("{}/{name}", above.to_string_lossy());
            names.push(name.clone());
        }
    }
    names
}
