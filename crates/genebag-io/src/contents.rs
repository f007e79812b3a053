use genebag_cohort::{
    Annotations, Cohort, Column, DEFAULT_LABEL, Error, check_distinct_samples, fold, screen_dataset,
};
use genebag_core::{Dataset, Matrix, Note, counted};

use crate::error::Fault;
use crate::format::name::Format;
use crate::group_pattern::{self, GroupPattern};
use crate::orientation::Orientation;
use crate::parsed::Parsed;
use crate::selection::{drop_counters, exclude_genes, filter_samples};
use crate::sheet::{Sheet, ids_as_label};
use crate::source::Source;
use crate::unknown;

/// What was read: the values, the annotations, and notes on how the files were understood.
#[derive(Clone, Debug)]
pub struct Contents {
    format: Format,
    orientation: Orientation,
    missing: usize,
    label: Option<String>,
    dataset: Dataset,
    annotations: Annotations,
    notes: Vec<Note>,
    source: Source,
}

impl Contents {
    /// The format of the matrix file.
    pub fn format(&self) -> Format {
        self.format
    }

    /// How the matrix file lays out its samples.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// The values, samples by genes, with NaN for a missing one.
    pub fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// The number of missing values.
    pub fn missing(&self) -> usize {
        self.missing
    }

    /// What was assumed, left out or found suspect.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The annotations. A sample that the sheet lacks has no value in the sheet's columns.
    pub fn annotations(&self) -> &Annotations {
        &self.annotations
    }

    /// The column named by [`Source::label`], or else `label`, or else the one that the format
    /// marks as the class.
    pub fn label_column(&self) -> Option<&Column> {
        self.annotations.require(self.label.as_ref()?).ok()
    }

    /// Leaves out the samples that have no label, sorts the others, and numbers their classes, as
    /// [`Cohort::new`] does.
    ///
    /// # Errors
    /// If there is no label column, if there are fewer than two classes, if the positive class is
    /// not one of exactly two, or if a labelled sample has no group.
    pub fn into_cohort(self) -> Result<Cohort, Error> {
        let Self { dataset, annotations, notes, label, source, .. } = self;
        let mut roles = source.roles();
        roles.label = label;
        Cohort::from_screened(dataset, annotations, roles, notes)
            .map_err(|problem| source.unsuited(problem))
    }

    pub(crate) fn assemble(
        source: &Source,
        format: Format,
        mut parsed: Parsed,
        sheet: Option<Sheet>,
        pattern: Option<&GroupPattern>,
    ) -> Result<Self, Error> {
        let in_matrix = |fault: Fault| fault.in_file(&source.matrix);
        check_distinct_samples(&parsed.sample_ids).map_err(Fault::new).map_err(in_matrix)?;
        let annotations = annotations(&mut parsed, format, sheet, pattern, source)?;

        let unsuited = |problem: String| source.unsuited(problem);
        let mut used: Vec<&str> = source.named_columns().collect();
        for name in &used {
            annotations.require(name).map_err(unsuited)?;
        }
        if let Some(name) = &source.label {
            check_label_is_no_id(annotations.column(name)?, &parsed.sample_ids)
                .map_err(unsuited)?;
        }
        let choices = [source.label.as_deref(), Some(DEFAULT_LABEL), parsed.class.as_deref()];
        let label = choices.into_iter().flatten().find_map(|name| annotations.require(name).ok());
        let label = label.map(|column| column.name().to_owned());
        used.extend(label.as_deref());
        parsed.notes.extend(annotations.spelling_notes(&used));

        let kept = filter_samples(&mut parsed, &annotations, &source.filters).map_err(unsuited)?;
        let annotations = annotations.pick(&kept);
        if let Some(pattern) = pattern {
            let groups = annotations.column(group_pattern::COLUMN)?.levels().len();
            let note = pattern.check(&parsed.sample_ids, groups).map_err(Fault::Setting);
            parsed.notes.push(note.map_err(in_matrix)?);
        }
        drop_counters(&mut parsed, &source.known_genes);
        exclude_genes(&mut parsed, &source.exclude).map_err(in_matrix)?;
        let Parsed { orientation, grid, sample_ids, gene_ids, mut notes, .. } = parsed;
        let mut values = grid.into_matrix(orientation).map_err(in_matrix)?;
        if source.zeros_missing {
            notes.push(make_zeros_missing(&mut values));
        }
        let dataset = Dataset::new(sample_ids, gene_ids, values)
            .map_err(|error| in_matrix(Fault::new(error.to_string())))?;
        let missing = screen_dataset(&dataset, &mut notes);
        let source = source.clone();
        Ok(Self { format, orientation, missing, label, dataset, annotations, notes, source })
    }
}

fn check_label_is_no_id(label: &Column, ids: &[String]) -> Result<(), String> {
    let are_ids = label.values().iter().zip(ids).all(|(value, id)| value.as_ref() == Some(id));
    if are_ids && ids.len() > 1 { Err(ids_as_label(label.name())) } else { Ok(()) }
}

fn make_zeros_missing(values: &mut Matrix) -> Note {
    let mut zeros = 0;
    for value in values.as_mut_slice().iter_mut().filter(|value| **value == 0.0) {
        *value = f64::NAN;
        zeros += 1;
    }
    let text = format!("--zeros-missing reads {} as missing", counted(zeros, "zero"));
    Note::info(text).with_kind("zeros-read-as-missing")
}

/// The sheet's columns, then those of the matrix file that the sheet does not have, then the groups
/// that the ids show.
fn annotations(
    parsed: &mut Parsed,
    format: Format,
    sheet: Option<Sheet>,
    pattern: Option<&GroupPattern>,
    source: &Source,
) -> Result<Annotations, Error> {
    let mut columns = match sheet {
        Some(sheet) => sheet.join(&parsed.sample_ids, source, &mut parsed.notes)?,
        None => Vec::new(),
    };
    let in_sheet: Vec<String> = columns.iter().map(|(name, _)| fold(name)).collect();
    for (name, mut cells) in std::mem::take(&mut parsed.annotations) {
        match format {
            // Their readers know which values the file declares.
            Format::Arff | Format::Orange => {}
            Format::SeriesMatrix | Format::Soft => unknown::clear_but_null(&mut cells),
            _ => unknown::clear(&mut cells),
        }
        if !in_sheet.contains(&fold(&name)) {
            columns.push((name, cells));
        }
    }
    if let Some(pattern) = pattern {
        columns.retain(|(name, _)| fold(name) != group_pattern::COLUMN);
        columns.push(pattern.column(&parsed.sample_ids));
    }
    Ok(Annotations::from_read_columns(columns))
}

impl Source {
    /// An error about the annotations, which names the file that should hold them.
    fn unsuited(&self, problem: String) -> Error {
        Fault::Setting(problem).in_file(self.samples.as_ref().unwrap_or(&self.matrix))
    }
}
