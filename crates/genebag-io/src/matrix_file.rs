//! One matrix on its way from parsed text to values with their annotations.

use genebag_cohort::{
    Annotations, Column, DEFAULT_LABEL, Error, Part, check_distinct_samples, fold, rename_genes,
};
use genebag_core::{Dataset, Matrix, Note, counted, quoted};

use crate::error::Fault;
use crate::file::open;
use crate::file_name::profile_name;
use crate::format::name::Format;
use crate::genes::{MapFile, choose_names};
use crate::grid::retain;
use crate::group_pattern::{self, GroupPattern};
use crate::hints::Hints;
use crate::holdings::Holdings;
use crate::names::RawColumns;
use crate::orientation::Orientation;
use crate::parsed::Parsed;
use crate::per_sample::Stack;
use crate::selection::{drop_counters, exclude_genes};
use crate::sheet::{Sheet, ids_as_label};
use crate::source::Source;
use crate::{symbols, unknown};

#[derive(Clone, Debug)]
pub(crate) struct FileFacts {
    pub(crate) format: Format,
    pub(crate) orientation: Orientation,
    pub(crate) holdings: Option<Holdings>,
}

pub(crate) struct MatrixFile<'a> {
    source: &'a Source,
    format: Format,
    pub(crate) parsed: Parsed,
    /// Empty until [`Self::annotate`].
    pub(crate) annotations: Annotations,
    /// The column of classes, if there is one.
    pub(crate) label: Option<String>,
}

impl<'a> MatrixFile<'a> {
    /// The sheets' ids, or their `sample_count`, show where the matrix has its samples.
    ///
    /// A `stack` stands for the file.
    pub(crate) fn parse(
        source: &'a Source,
        stack: Option<Stack>,
        sheets: &[&Sheet],
        sample_count: Option<usize>,
        map: Option<&MapFile>,
    ) -> Result<Self, Error> {
        let remembered = source.training.namings.iter().flat_map(|naming| &naming.probes);
        let hints = Hints::new(source, sheets.iter().flat_map(|sheet| sheet.possible_ids()))
            .with_sample_count(sample_count);
        let hints = match map {
            Some(map) => hints.with_probes(map.likely_probes().iter()),
            None => hints.with_probes(remembered.map(|(probe, _)| probe)),
        };
        let (format, mut parsed) = match stack {
            Some(stack) => stack.named(&hints)?,
            None => open::read_matrix(&source.matrix, source.matrix_opening()?, &hints)?,
        };

        let in_matrix = |fault: Fault| fault.in_file(&source.matrix);
        check_orientation(source, format, &parsed).map_err(in_matrix)?;
        check_distinct_samples(&parsed.sample_ids).map_err(Fault::new).map_err(in_matrix)?;
        choose_names(&mut parsed, map, source)?;
        Ok(Self { source, format, parsed, annotations: Annotations::default(), label: None })
    }

    /// Takes the sheet's columns, and checks those that are asked for.
    pub(crate) fn annotate(
        &mut self,
        sheet: RawColumns,
        pattern: Option<&GroupPattern>,
    ) -> Result<(), Error> {
        let (source, parsed) = (self.source, &mut self.parsed);
        let annotations = annotations(parsed, self.format, sheet, pattern);
        let unsuited = |problem: String| source.unsuited(problem);
        let mut used: Vec<&str> = source.named_columns().collect();
        for name in &used {
            annotations.require(name).map_err(unsuited)?;
        }
        for condition in &source.comparisons {
            used.push(condition.resolve(&annotations).map_err(unsuited)?.1.name());
        }
        if let Some(name) = &source.label {
            check_label_is_no_id(annotations.column(name)?, &parsed.sample_ids)
                .map_err(unsuited)?;
        }
        let choices = [source.label.as_deref(), Some(DEFAULT_LABEL), parsed.class.as_deref()];
        let label = choices.into_iter().flatten().find_map(|name| annotations.require(name).ok());
        self.label = label.map(|column| column.name().to_owned());
        used.extend(self.label.as_deref());
        parsed.notes.extend(annotations.spelling_notes(&used));
        self.annotations = annotations;
        Ok(())
    }

    /// Whether `--assay` had anything to choose from.
    fn has_assays(&self) -> bool {
        self.parsed.holdings.as_ref().is_some_and(|it| it.assay().is_some())
    }

    /// What the result says about the file.
    pub(crate) fn facts(&self) -> FileFacts {
        let Parsed { orientation, holdings, .. } = &self.parsed;
        FileFacts { format: self.format, orientation: *orientation, holdings: holdings.clone() }
    }

    pub(crate) fn keep_samples(&mut self, keep: &[bool]) {
        let mut kept: Vec<usize> = (0..keep.len()).collect();
        retain(&mut kept, keep);
        self.annotations = std::mem::take(&mut self.annotations).pick(&kept);
        self.parsed.keep_samples(keep);
    }

    /// Leaves out what is no gene or is excluded, and gives the genes their names.
    pub(crate) fn into_part(self) -> Result<Part, Error> {
        let Self { source, mut parsed, annotations, .. } = self;
        let in_matrix = |fault: Fault| fault.in_file(&source.matrix);
        drop_counters(&mut parsed, &source.known_genes);
        exclude_genes(&mut parsed, &source.exclude).map_err(in_matrix)?;
        let are_additive = parsed.holdings.as_ref().is_some_and(|it| it.are_additive);
        let Parsed { orientation, grid, sample_ids, gene_ids, gene_names, mut notes, .. } = parsed;
        let mut values = grid.into_matrix(orientation).map_err(in_matrix)?;
        if source.zeros_missing {
            notes.push(make_zeros_missing(&mut values));
        }
        let gene_symbols = symbols::of_genes(&gene_ids, &gene_names);
        let dataset = Dataset::new(sample_ids, gene_ids, values)
            .map_err(|error| in_matrix(Fault::new(error.to_string())))?;

        let mut part = Part::new(profile_name(&source.matrix), dataset, annotations);
        if let Some(mut naming) = gene_names.naming {
            naming.summed = source.training.has_summed();
            let renamed = rename_genes(&part.dataset, &gene_names.cells, naming, are_additive)
                .map_err(|problem| in_matrix(Fault::Setting(problem)))?;
            notes.push(renamed.note());
            part.dataset = renamed.dataset;
            part.namings.push(renamed.naming);
        }
        (part.notes, part.gene_symbols) = (notes, gene_symbols);
        Ok(part)
    }
}

/// One file among several cohorts may have only one matrix.
pub(crate) fn check_assay(files: &[MatrixFile<'_>], source: &Source) -> Result<(), Error> {
    match &source.assay {
        Some(asked) if !files.iter().any(MatrixFile::has_assays) => Err(Fault::Setting(format!(
            "there is no assay {}, since this holds only one matrix; leave out --assay",
            quoted(asked)
        ))
        .in_file(&source.matrix)),
        _ => Ok(()),
    }
}

fn check_orientation(source: &Source, format: Format, parsed: &Parsed) -> Result<(), Fault> {
    if source.orientation.is_some_and(|asked| asked != parsed.orientation) {
        return Err(Fault::Setting(format!(
            "the format {} always has its samples in {}; leave out --samples-in",
            format.description(),
            parsed.orientation
        )));
    }
    Ok(())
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
    mut columns: RawColumns,
    pattern: Option<&GroupPattern>,
) -> Annotations {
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
    Annotations::from_read_columns(columns)
}
