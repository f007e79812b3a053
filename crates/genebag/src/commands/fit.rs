use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use genebag_core::Stop;
use genebag_pipeline::{Model, Training, steps_in_use};

use crate::args::Fit;
use crate::terminal;

pub(crate) fn run(args: &Fit, seed: u64) -> anyhow::Result<()> {
    let Ok([method]) = <[_; 1]>::try_from(args.learning.methods(args.genes.clone())?) else {
        bail!("a model has one method; give one name to --method");
    };
    if !is_standard_output(&args.out) {
        check_replaceable(&args.out)?;
    }
    let mut training = Training::default();
    training.prep.clone_from(&args.learning.selecting.prep);
    training.method = method;
    training.rule = args.rule;
    training.seed = seed;

    let is_listed = !training.method.gene_list.is_empty();
    let (steps, _) = steps_in_use(&training.prep, std::slice::from_ref(&training.method))?;
    let cohort = super::read_cohort(&args.data, steps, is_listed)?;
    let fit = || Model::train(cohort, &training, &Stop::new());
    let (model, notes) = terminal::while_spinning("fitting", fit)
        .with_context(|| args.data.matrix.display().to_string())?;
    terminal::notes(&notes);
    save(&model.to_ron()?, &args.out)?;
    terminal::message(format!("Saved {}: {}.", args.out.display(), model.description()));
    Ok(())
}

fn save(model: &str, path: &Path) -> anyhow::Result<()> {
    if is_standard_output(path) {
        return terminal::print(model.as_bytes());
    }
    // Another file may have taken the name during a long fit.
    check_replaceable(path)?;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    }
    Ok(genebag_io::write_whole(path, model.as_bytes())?)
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
