use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, bail, ensure};
use genebag_core::Stop;
use genebag_pipeline::{Model, Training};

use crate::args::Fit;
use crate::terminal;

pub(crate) fn run(args: &Fit, seed: u64) -> anyhow::Result<()> {
    let Ok([method]) =
        <[_; 1]>::try_from(args.learning.methods(args.genes.map(|genes| genes.to_string()))?)
    else {
        bail!("a model has one method; give one name to --method");
    };
    check_replaceable(&args.out)?;
    let mut training = Training::default();
    training.prep.clone_from(&args.learning.selecting.prep);
    training.method = method;
    training.rule = args.rule;
    training.seed = seed;

    let cohort = super::read_cohort(&args.data)?;
    let fit = || Model::train(cohort, &training, &Stop::new());
    let (model, notes) = terminal::while_spinning("fitting", fit)
        .with_context(|| args.data.matrix.display().to_string())?;
    terminal::notes(&notes);
    if let Some(folder) = args.out.parent() {
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
    }
    genebag_io::write_whole(&args.out, model.to_ron()?.as_bytes())?;
    terminal::say(format!("Saved {}: {}.\n", args.out.display(), model.description()))
}

/// An earlier model may be replaced, but a slip must not cost the user a matrix or a sheet.
fn check_replaceable(path: &Path) -> anyhow::Result<()> {
    ensure!(
        !path.is_dir(),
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
        start.is_empty() || String::from_utf8_lossy(&start).contains("record: ("),
        "{}: this would be overwritten, and it is not a model; move it, or choose another name",
        path.display()
    );
    Ok(())
}
