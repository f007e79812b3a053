//! Reads the files of the samples, and puts their values side by side.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use genebag_cohort::Error;
use genebag_core::{Note, counted, quoted};

use super::file::{Pattern, may_hold_one_sample};
use super::{folder, names};
use crate::error::Fault;
use crate::file::open;
use crate::file_name::without_folders;
use crate::format::name::Format;
use crate::hints::Hints;
use crate::holdings::{Holdings, ONE_SAMPLE};
use crate::names::RawColumns;
use crate::object::values::Values;
use crate::orientation::Orientation::SamplesInColumns;
use crate::parsed::Parsed;
use crate::source::Source;

/// A matrix whose samples get their names once the sheet is known.
pub(crate) struct Stack {
    files: Vec<PathBuf>,
    format: Format,
    /// Its sample ids are the files' own headings.
    parsed: Parsed,
}

/// What stays of a file beside its values.
#[derive(Clone, Default)]
struct Remainder {
    heading: String,
    annotations: RawColumns,
    warnings: Vec<Note>,
}

/// Why the files make no matrix.
enum Obstacle {
    SeveralSamples(PathBuf, usize),
    Error(Error),
}

impl From<Error> for Obstacle {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Stack {
    /// `None` unless the matrix is a folder, or there are several and each holds one sample.
    pub(crate) fn of(source: &Source) -> Result<Option<Self>, Error> {
        let paths = source.matrices();
        let (mut files, mut notes, opening) = (Vec::new(), Vec::new(), source.matrix_opening()?);
        for &path in &paths {
            if path.is_dir() {
                let (own, own_notes) = folder::sample_files(path, source)?;
                if own.len() > 1 && paths.len() > 1 {
                    return Ok(None);
                }
                files.extend(own);
                notes = own_notes;
            } else if paths.len() > 1 && may_hold_one_sample(path, opening) {
                files.push(path.into());
            } else {
                return Ok(None);
            }
        }
        let first = read_one(source, &hints_for(&files[0], source));
        // A cohort's matrix may need its sheet to be read, and gets its own message later.
        if first.is_err() && paths.len() > 1 {
            return Ok(None);
        }
        match first.and_then(|first| Self::read(files, first, notes, source)) {
            Ok(stack) => Ok(Some(stack)),
            Err(Obstacle::Error(error)) if paths.len() > 1 => Err(error),
            Err(Obstacle::Error(error)) => Err(folder::with_advice_on_strays(error)),
            Err(Obstacle::SeveralSamples(..)) if paths.len() > 1 => Ok(None),
            Err(Obstacle::SeveralSamples(path, count)) => Err(Fault::new(format!(
                "it holds {count} samples, but a folder is read as a file for each sample; give \
                 this file itself, or move it out of the folder"
            ))
            .in_file(&path)),
        }
    }

    pub(crate) fn named(mut self, hints: &Hints<'_>) -> Result<(Format, Parsed), Error> {
        let headings = std::mem::take(&mut self.parsed.sample_ids);
        self.parsed.sample_ids = names::choose(&self.files, headings, hints)?;
        let holdings = self.parsed.holdings.get_or_insert_with(|| Holdings::plain("one sample"));
        let values =
            holdings.assay().map(|name| format!("; the values are column {}", quoted(name)));
        holdings.what = match self.files.len() {
            1 => format!("1 file with {}", holdings.what),
            count => format!("{}, each with {}", counted(count, "file"), holdings.what),
        };
        let text = format!(
            "read {}, such as {} from {}{}",
            holdings.what,
            quoted(&self.parsed.sample_ids[0]),
            quoted(&without_folders(&self.files[0])),
            values.unwrap_or_default()
        );
        self.parsed.notes.insert(0, Note::info(text).with_kind("sample-files"));
        Ok((self.format, self.parsed))
    }

    fn read(
        files: Vec<PathBuf>,
        (format, mut first): (Format, Parsed),
        notes: Vec<Note>,
        source: &Source,
    ) -> Result<Self, Obstacle> {
        /// Making the hints for a model's genes takes as long as reading a file.
        const FILES_TOGETHER: usize = 8;
        let (pattern, genes) = (Pattern { path: &files[0], parsed: &first }, first.gene_ids.len());
        let mut values = Values::for_file((genes, files.len()), true)
            .map_err(|fault| fault.in_file(&source.matrix))?;
        let remainders = Mutex::new(vec![Remainder::default(); files.len()]);
        values.fill(FILES_TOGETHER, |samples, out| {
            let mut hints = hints_for(&files[0], source);
            for (sample, out) in samples.zip(out.chunks_mut(genes)) {
                hints = hints.for_file(&files[sample]);
                let (_, parsed) = read_one(source, &hints)?;
                pattern.align(&parsed, &hints, out)?;
                let remainder = Remainder::of(parsed, &files[sample]);
                remainders.lock().unwrap_or_else(PoisonError::into_inner)[sample] = remainder;
            }
            Ok::<(), Obstacle>(())
        })?;

        first.notes.retain(|note| note.kind() != ONE_SAMPLE && !note.is_warning());
        first.notes.extend(notes);
        (first.orientation, first.grid) = (SamplesInColumns, values.into_grid());
        gather(remainders.into_inner().unwrap_or_else(PoisonError::into_inner), &mut first);
        Ok(Self { files, format, parsed: first })
    }
}

/// The sheet is not yet read, so it has no say.
fn hints_for<'a>(file: &'a Path, source: &'a Source) -> Hints<'a> {
    Hints::new(source, std::iter::empty()).for_file(file)
}

fn read_one(source: &Source, hints: &Hints<'_>) -> Result<(Format, Parsed), Obstacle> {
    let (format, parsed) = open::read_matrix(hints.path, source.matrix_opening()?, hints)?;
    match parsed.sample_ids.len() {
        1 => Ok((format, parsed)),
        count => Err(Obstacle::SeveralSamples(hints.path.into(), count)),
    }
}

impl Remainder {
    fn of(Parsed { mut sample_ids, annotations, notes, .. }: Parsed, file: &Path) -> Self {
        let in_file = |note: &Note| {
            Note::warning(format!("{}: {}", without_folders(file), note.text()))
                .with_kind(note.kind())
        };
        let warnings = notes.iter().filter(|note| note.is_warning()).map(in_file).collect();
        Self { heading: sample_ids.remove(0), annotations, warnings }
    }
}

/// Of each kind of warning the first is kept, since a program writes all its files alike.
fn gather(remainders: Vec<Remainder>, parsed: &mut Parsed) {
    (parsed.sample_ids, parsed.annotations) = Default::default();
    let count = remainders.len();
    for (sample, Remainder { heading, annotations, warnings }) in remainders.into_iter().enumerate()
    {
        parsed.sample_ids.push(heading);
        for (name, mut cells) in annotations {
            let columns = &mut parsed.annotations;
            let place = columns.iter().position(|(own, _)| *own == name).unwrap_or_else(|| {
                columns.push((name, vec![String::new(); count]));
                columns.len() - 1
            });
            columns[place].1[sample] = cells.pop().unwrap_or_default();
        }
        for warning in warnings {
            if parsed.notes.iter().all(|note| note.kind() != warning.kind()) {
                parsed.notes.push(warning);
            }
        }
    }
}
