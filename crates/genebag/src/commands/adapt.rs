use std::path::{Path, PathBuf};

use anyhow::Context;
use genebag_core::Note;
use genebag_io::profile_name;
use genebag_pipeline::{Adapting, Model};

use crate::args::{Adapt, Predict};
use crate::{command_line, model_file, terminal};

pub(crate) fn run(args: &Adapt) -> anyhow::Result<()> {
    let mut settings = Adapting::default();
    settings.prevalence = args.prevalence;
    settings.check()?;
    let model = model_file::open(&args.model)?;
    model_file::check(&args.out, Some(&args.model))?;

    let source = super::source_for(&model, &args.data)?;
    settings.cohort = profile_name(&source.matrix);
    let contents = terminal::while_spinning("reading", || source.read())?;
    terminal::notes(contents.notes());
    settings.namings = contents.namings().to_vec();
    settings.paired_groups = model
        .paired_groups(contents.dataset().sample_ids(), contents.annotations(), &source.roles())
        .with_context(|| source.matrix.display().to_string())?;
    let (adapted, notes) = model
        .adapt(contents.dataset(), &settings)
        .with_context(|| source.matrix.display().to_string())?;
    terminal::notes(&notes);
    model_file::save(&adapted, &args.out, Some(&args.model))
}

/// The notes of a prediction, where that on a shifted cohort ends in the command that adapts to it.
pub(super) fn with_command(
    notes: &[Note],
    model: &Model,
    args: &Predict,
) -> anyhow::Result<Vec<Note>> {
    let mut notes = notes.to_vec();
    // Such a model warns of each batch apart, and the file may hold several.
    let choice = model.training_batches().map_or("", |_| ", with --where for that batch alone");
    for note in notes.iter_mut().filter(|note| note.kind() == "shifted-cohort") {
        let data = args.data.profile()?;
        let command = command_line::adapt(&args.model, &data, &free_name(&data.matrix));
        *note = Note::warning(format!("{}{choice}: {command}", note.text())).with_kind(note.kind());
    }
    Ok(notes)
}

/// So that the suggested command replaces no earlier model.
fn free_name(matrix: &Path) -> PathBuf {
    let stem = format!("adapted-to-{}", profile_name(matrix));
    let (mut name, mut number) = (PathBuf::from(format!("{stem}.ron")), 1);
    while name.symlink_metadata().is_ok() {
        number += 1;
        name = format!("{stem}-{number}.ron").into();
    }
    name
}
