//! Opening a model, and saving one where it costs the user no other file.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};
use genebag_pipeline::Model;

use crate::terminal;

pub(crate) fn open(path: &Path) -> anyhow::Result<Model> {
    let text = genebag_io::read_text(path)?;
    Model::from_ron(&text).with_context(|| path.display().to_string())
}

/// Refuses what may not be replaced, which includes the model that the new one is made from.
pub(crate) fn check(path: &Path, original: Option<&Path>) -> anyhow::Result<()> {
    // Comparing opens both, which would wait for ever on a pipe.
    if let Some(original) = original.filter(|original| original.is_file() && path.is_file()) {
        ensure!(
            !same_file::is_same_file(path, original).with_context(|| path.display().to_string())?,
            "{}: this is the model to adapt, which is never overwritten; give --out another name",
            path.display()
        );
    }
    if is_standard_output(path) { Ok(()) } else { check_replaceable(path) }
}

pub(crate) fn save(model: &Model, path: &Path, original: Option<&Path>) -> anyhow::Result<()> {
    write(&model.to_ron()?, path, original)?;
    terminal::message(format!("Saved {}: {}.", path.display(), model.description()));
    Ok(())
}

pub(crate) fn write(text: &str, path: &Path, original: Option<&Path>) -> anyhow::Result<()> {
    if is_standard_output(path) {
        terminal::print(text.as_bytes())?;
    } else {
        if let Some(folder) = path.parent() {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        }
        // Another file may have taken the name during a long fit, and only now does a path such as
        // new/../matrix.tsv lead anywhere.
        check(path, original)?;
        genebag_io::write_whole(path, text.as_bytes())?;
    }
    Ok(())
}

/// An earlier model may be replaced, but a slip must not cost the user a matrix or a sheet.
fn check_replaceable(path: &Path) -> anyhow::Result<()> {
    let names_folder = path
        .file_name()
        .is_none_or(|name| !path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes()));
    ensure!(
        !names_folder && !path.is_dir(),
        "{}: this is a folder; give a file name such as model.ron",
        path.display()
    );
    let mut start = Vec::new();
    if path.is_file() {
        File::open(path)
            .and_then(|file| file.take(200).read_to_end(&mut start))
            .with_context(|| path.display().to_string())?;
    }
    ensure!(
        start.is_empty() || starts_a_model(&String::from_utf8_lossy(&start)),
        "{}: this would be overwritten, and it is not a model; move it, or choose another name",
        path.display()
    );
    Ok(genebag_io::check_writable(path)?)
}

fn starts_a_model(text: &str) -> bool {
    text.contains("version: ") && text.contains("record: (")
}

/// Standard output is written to as the shell opened it, also where it is a file.
#[cfg(unix)]
fn is_standard_output(path: &Path) -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let own = std::io::stdout().as_fd().try_clone_to_owned();
    match (own.and_then(|own| File::from(own).metadata()), path.metadata()) {
        (Ok(own), Ok(named)) => (own.dev(), own.ino()) == (named.dev(), named.ino()),
        _ => false,
    }
}

#[cfg(not(unix))]
fn is_standard_output(_: &Path) -> bool {
    false
}
