//! The study.ron that a run leaves in its folder.

use std::path::{Path, PathBuf};

use genebag_core::Note;

use crate::store::STUDY;
use crate::{Error, Output, Plan, Study};

pub(crate) fn write_study(plan: &Plan, output: &mut Output) -> Result<(), Error> {
    if output.keeps_study() {
        return Ok(());
    }
    let (mut study, chosen) = plan.study_to_save();
    let dir = output.dir().to_owned();
    for file in study.files().iter().filter(|file| spelt_from(&dir, file, &plan.study).is_none()) {
        let text = format!(
            "{} cannot name {}, whose path is not UTF-8; to run or merge from it, rename the file \
             or its folder, and correct the path there",
            dir.join(STUDY).display(),
            file.display()
        );
        output.note(Note::warning(text).with_kind("path-not-utf-8"));
    }
    study.map_paths(|file| {
        spelt_from(&dir, file, &plan.study).unwrap_or(file.display().to_string().into())
    });
    output.add(STUDY, (study.to_ron()? + &chosen.comment()).as_bytes())
}

/// The same for results that are in no folder yet.
pub(crate) fn study_text(plan: &Plan) -> Result<String, Error> {
    let (mut study, chosen) = plan.study_to_save();
    study.map_paths(|file| file.display().to_string().into());
    Ok(study.to_ron()? + &chosen.comment())
}

/// A path in UTF-8 that leads from `dir` to `file`: the absolute one, or else the relative one.
fn spelt_from(dir: &Path, file: &Path, study: &Study) -> Option<PathBuf> {
    let is_text = |path: &PathBuf| path.to_str().is_some();
    let (Ok(dir), Ok(file)) = (dir.canonicalize(), study.real_path(file)) else {
        return Some(file.to_owned()).filter(is_text);
    };
    let mut up = PathBuf::new();
    let relative = dir.ancestors().find_map(|ancestor| {
        let found = file.strip_prefix(ancestor).ok().map(|down| up.join(down));
        up.push("..");
        found
    });
    [file].into_iter().chain(relative).find(is_text)
}
