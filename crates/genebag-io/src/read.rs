//! From a [`Source`] to its [`Contents`].

use genebag_cohort::{Error, FILE_COLUMN, Provenance, Selection, fold};
use genebag_core::{Note, quoted};

use crate::contents::Contents;
use crate::error::Fault;
use crate::genes::{MapFile, keep_listed, no_such_column};
use crate::matrix_file::{MatrixFile, check_assay};
use crate::names::RawColumns;
use crate::parsed::Parsed;
use crate::per_sample::Stack;
use crate::several;
use crate::sheet::Sheet;
use crate::source::Source;

impl Source {
    /// Reads the matrix, joins the sheet to it, applies the filters and exclusions, and names the
    /// genes. The samples keep the file's order, and need no labels. Several matrices are joined on
    /// their shared genes, one after another. A folder, or files of one sample each, are one matrix.
    ///
    /// # Errors
    /// If a file is unreadable, malformed, ambiguous or too large, if the files do not share their
    /// samples or genes as they must, or if a column or value that is named here does not exist.
    pub fn read(&self) -> Result<Contents, Error> {
        match Stack::of(self)? {
            stack if self.further_matrices.is_empty() => self.read_one(stack),
            Some(stack) => self.as_one_matrix().read_one(Some(stack)),
            None => several::read(self),
        }
    }

    /// For several files that were stacked. Its matrix is only what messages call them.
    fn as_one_matrix(&self) -> Self {
        let others = self.further_matrices.len();
        let matrix = format!("{} and {others} more", self.matrix.display()).into();
        Self { matrix, further_matrices: Vec::new(), ..self.clone() }
    }

    fn read_one(&self, stack: Option<Stack>) -> Result<Contents, Error> {
        several::check_file_counts(self)?;
        let pattern = self.checked_group_pattern()?;
        let sheet_opening = self.sheet_opening()?;
        let paths = self.samples.iter().chain(self.held.columns());
        let sheets = paths.map(|path| Sheet::read(path, sheet_opening, self));
        let sheets: Vec<Sheet> = sheets.collect::<Result<_, _>>()?;
        let map = self.gene_map.first().map(|path| MapFile::read(path, self)).transpose()?;
        let sample_count = sheets.iter().find_map(Sheet::label_count);
        let mut file =
            MatrixFile::parse(self, stack, &Vec::from_iter(&sheets), sample_count, map.as_ref())?;
        check_assay(std::slice::from_ref(&file), self)?;
        let parsed = &mut file.parsed;
        if let (Some(asked), None) = (&self.gene_id, &parsed.gene_names.naming) {
            return Err(no_such_column(asked, parsed).in_file(&self.matrix));
        }

        let mut columns = self.join_sheets(sheets, parsed)?;
        let name = several::name_among(&self.matrix, &self.training.cohorts);
        parsed.notes.extend(self.training_cohort_warning(&name));
        if self.asks_for_its_cohort() {
            columns.insert(0, (FILE_COLUMN.into(), vec![name; parsed.sample_ids.len()]));
        }
        file.annotate(columns, pattern.as_ref())?;
        let (conditions, mut left_out) = (self.conditions(), Vec::new());
        if !conditions.is_empty() {
            let selection = Selection::new(&file.annotations, &conditions)
                .map_err(|problem| self.unsuited(problem))?;
            file.parsed.notes.extend(selection.notes);
            file.keep_samples(&selection.keep);
            left_out = selection.left_out;
        }
        if let Some(pattern) = pattern {
            let note = pattern.check(&file.parsed.sample_ids, &file.annotations);
            file.parsed.notes.push(note.map_err(|it| Fault::Setting(it).in_file(&self.matrix))?);
        }

        let (facts, label) = (file.facts(), file.label.take());
        let mut part = file.into_part()?;
        part.dataset = keep_listed(part.dataset, self, &part.namings, &mut part.notes)?;
        let provenance =
            Provenance { namings: std::mem::take(&mut part.namings), ..Provenance::default() };
        Ok(Contents::new(self, facts, label, part, provenance, left_out))
    }

    /// The sheet, and then the columns that were given one by one, which replace their namesakes.
    fn join_sheets(
        &self,
        mut sheets: Vec<Sheet>,
        parsed: &mut Parsed,
    ) -> Result<RawColumns, Error> {
        // From the end, so that the sheet's ids win over a column's.
        sheets.iter_mut().rev().for_each(|sheet| sheet.lend_ids(parsed));
        let mut columns = RawColumns::new();
        for sheet in sheets {
            let own = sheet.join(&parsed.sample_ids, self, &mut parsed.notes)?;
            columns.retain(|(name, _)| own.iter().all(|(other, _)| fold(other) != fold(name)));
            columns.extend(own);
        }
        Ok(columns)
    }

    /// A model knows only its whole training set by its values. With `--where`, the samples may be
    /// those that were held out.
    fn training_cohort_warning(&self, name: &String) -> Option<Note> {
        (self.conditions().is_empty() && self.training.cohorts.contains(name)).then(|| {
            let text = format!(
                "the model was trained on a cohort named {}. If these are its samples, the calls \
                 on them say nothing about new ones; for an estimate, run `genebag evaluate` with \
                 --cv by:file",
                quoted(name)
            );
            Note::warning(text).with_kind("training-cohort")
        })
    }

    /// A model of joined cohorts may know this file as one of its batches.
    fn asks_for_its_cohort(&self) -> bool {
        !self.training.cohorts.is_empty()
            && self.wanted_columns().any(|name| fold(name) == FILE_COLUMN)
    }
}
