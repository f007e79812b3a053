use std::collections::HashSet;

use genebag_cohort::GeneNaming;
use genebag_core::{Note, counted, quoted};

use crate::error::Fault;
use crate::grid::{Grid, retain};
use crate::hints::Hints;
use crate::holdings::Holdings;
use crate::names::{Meaning, RawColumns, are_row_numbers, numbered};
use crate::orientation::Orientation;
use crate::text::number::Kind;

/// What every format's reader gives.
pub(crate) struct Parsed {
    pub(crate) orientation: Orientation,
    pub(crate) grid: Grid,
    pub(crate) sample_ids: Vec<String>,
    /// Whether the ids were made up here, for an object that has none.
    pub(crate) lacks_sample_ids: bool,
    pub(crate) gene_ids: Vec<String>,
    /// What is to replace the gene ids.
    pub(crate) gene_names: GeneNames,
    pub(crate) annotations: RawColumns,
    /// The annotation that the format marks as the class.
    pub(crate) class: Option<String>,
    /// A table of text that holds one matrix has none.
    pub(crate) holdings: Option<Holdings>,
    pub(crate) notes: Vec<Note>,
}

/// Other names for the rows of a matrix, from one of its columns or from a map.
#[derive(Default)]
pub(crate) struct GeneNames {
    /// Where they are from. Without it the ids stay.
    pub(crate) naming: Option<GeneNaming>,
    /// One for each gene, as the file spells it, or `None` if the map lacks the gene's id.
    pub(crate) cells: Vec<Option<String>>,
    /// Each gene's cell in a column of symbols, if the matrix or the map has one.
    pub(crate) symbols: Vec<String>,
    /// The headings of the matrix's columns that could name the genes.
    pub(crate) headings: Vec<String>,
}

impl Parsed {
    /// From a table with a row for each sample. The ids are one of the `annotations`, if any suits.
    pub(crate) fn from_sample_rows(
        grid: Grid,
        gene_ids: Vec<String>,
        annotations: RawColumns,
        class: Option<String>,
        hints: &Hints<'_>,
    ) -> Result<Self, Fault> {
        let mut notes = Vec::new();
        let sample_ids = match id_column(&annotations, class.as_deref(), hints) {
            Some((name, ids)) => match ids.iter().position(String::is_empty) {
                None => ids.clone(),
                Some(sample) => {
                    return Err(Fault::new(format!(
                        "sample number {} has no id in column {}; give it one",
                        sample + 1,
                        quoted(name)
                    )));
                }
            },
            None => {
                notes.push(numbered_samples_note());
                numbered(grid.row_count())
            }
        };
        let orientation = Orientation::SamplesInRows;
        let gene_names = GeneNames::default();
        Ok(Self {
            orientation,
            grid,
            sample_ids,
            lacks_sample_ids: false,
            gene_ids,
            gene_names,
            annotations,
            class,
            holdings: None,
            notes,
        })
    }

    /// Compares the number of genes with the one that `line` declares.
    pub(crate) fn check_gene_count(&self, line: u64, declared: usize) -> Result<(), Fault> {
        let found = self.gene_ids.len();
        if found == declared {
            return Ok(());
        }
        let hint = if found < declared { "the file may be cut short; if not, " } else { "" };
        let declared = counted(declared, "row");
        Err(Fault::at(
            line,
            format!("this declares {declared}, but there are {found}; {hint}correct the number"),
        ))
    }

    /// Leaves the annotations as they are.
    pub(crate) fn keep_samples(&mut self, keep: &[bool]) {
        retain(&mut self.sample_ids, keep);
        match self.orientation {
            Orientation::SamplesInRows => self.grid.keep_rows(keep),
            Orientation::SamplesInColumns => self.grid.keep_columns(keep),
        }
    }

    pub(crate) fn keep_genes(&mut self, keep: &[bool]) {
        retain(&mut self.gene_ids, keep);
        retain(&mut self.gene_names.cells, keep);
        retain(&mut self.gene_names.symbols, keep);
        match self.orientation {
            Orientation::SamplesInRows => self.grid.keep_columns(keep),
            Orientation::SamplesInColumns => self.grid.keep_rows(keep),
        }
    }
}

pub(crate) fn numbered_samples_note() -> Note {
    Note::info("the samples have no ids, so they are numbered from 1").with_kind("numbered-samples")
}

/// The column that the sheet knows, or that is named as ids, or whose cells all differ.
pub(crate) fn id_column<'a>(
    columns: &'a RawColumns,
    class: Option<&str>,
    hints: &Hints<'_>,
) -> Option<&'a (String, Vec<String>)> {
    let ranked = columns.iter().enumerate().rev().filter_map(|(index, column)| {
        let (name, cells) = column;
        let meaning = Meaning::of(name);
        let distinct: HashSet<&String> = cells.iter().filter(|cell| !cell.is_empty()).collect();
        let unique = distinct.len() == cells.len();
        // A few repeats in a likely column are a mistake to report, not a reason to pass it over.
        let nearly_unique = 4 * distinct.len() >= 3 * cells.len();
        let suits = match meaning {
            Meaning::SampleId => !distinct.is_empty() && (unique || !hints.is_wanted(name)),
            Meaning::PatientId => unique,
            _ if hints.is_wanted(name) || class == Some(name) => false,
            Meaning::Id | Meaning::Unnamed => unique || (index == 0 && !distinct.is_empty()),
            Meaning::SampleDetail | Meaning::Total => false,
            _ if index == 0 => {
                unique || (nearly_unique && !distinct.iter().all(|cell| is_date(cell)))
            }
            _ => {
                unique
                    && cells
                        .iter()
                        .any(|cell| Kind::of(cell) == Kind::Text || hints.is_in_sheet(cell))
            }
        };
        let in_sheet = distinct.iter().filter(|cell| hints.is_in_sheet(cell)).count();
        let barcodes = distinct.iter().filter(|cell| hints.has_patient_in_sheet(cell)).count();
        let row_numbers = meaning == Meaning::Unnamed && are_row_numbers(cells);
        let named = meaning.is_id() || meaning == Meaning::Unnamed;
        let rank = (
            !row_numbers || in_sheet > 0,
            in_sheet,
            barcodes,
            !row_numbers,
            meaning == Meaning::SampleId,
            named,
        );
        suits.then_some((rank, column))
    });
    ranked.max_by_key(|&(rank, _)| rank).map(|(_, column)| column)
}

/// Such as `2020-01-31`, `31.1.2020` or `1/31/2020 12:00`.
fn is_date(cell: &str) -> bool {
    let day = cell.split([' ', 'T']).next().unwrap_or_default();
    let parts = day.split(['-', '/', '.']).take(4).map(|part| part.parse::<u16>().ok());
    matches!(
        parts.collect::<Vec<_>>()[..],
        [Some(1900..=2100), Some(1..=12), Some(1..=31)]
            | [Some(1..=31), Some(1..=31), Some(1900..=2100)]
    )
}
