use std::collections::{BTreeSet, HashMap};

use genebag_core::{Dataset, Note, Samples, list_some, occurrences};

use crate::Error;

/// A cohort's values in the order of a model's genes. A gene that it lacks reads as missing.
pub(super) struct Alignment<'a> {
    model_ids: &'a [String],
    data: &'a Dataset,
    columns: Vec<Option<usize>>,
}

impl<'a> Alignment<'a> {
    /// Matches by id and, where ids repeat, by occurrence.
    pub(super) fn new(model_ids: &'a [String], data: &'a Dataset) -> Self {
        let keys = |ids: &'a [String]| ids.iter().zip(occurrences(ids));
        let column_of: HashMap<(&String, usize), usize> = keys(data.gene_ids()).zip(0..).collect();
        Self {
            model_ids,
            data,
            columns: keys(model_ids).map(|key| column_of.get(&key).copied()).collect(),
        }
    }

    /// Checks for the genes that the classifier uses, and those that normalise each sample.
    pub(super) fn check(
        &self,
        selected: &[usize],
        normalising: &[usize],
        fill: bool,
    ) -> Result<Option<Note>, Error> {
        let is_absent = |gene: &&usize| self.columns[**gene].is_none();
        let needed: BTreeSet<usize> = selected.iter().chain(normalising).copied().collect();
        let absent: Vec<&String> =
            needed.iter().filter(is_absent).map(|&gene| &self.model_ids[gene]).collect();
        if absent.is_empty() {
            return Ok(None);
        }
        let found = self.columns.iter().flatten().count();
        if found == 0
            || (found * 20 < self.model_ids.len().min(self.data.gene_ids().len()) && !fill)
        {
            return Err(Error::MissingGenes(format!(
                "the matrix seems to use another kind of gene id: {found} of the model's {} genes are in it. \
                 The model has {}; the matrix has {}. Map the ids to the model's kind",
                self.model_ids.len(),
                list_some(self.model_ids),
                list_some(self.data.gene_ids()),
            )));
        }
        let selected_absent = selected.iter().filter(is_absent).count();
        let mut lack = format!(
            "{} of the {} genes that the model needs are missing from the matrix: {}",
            absent.len(),
            needed.len(),
            list_some(&absent)
        );
        if selected_absent < absent.len() {
            lack += &format!(
                " ({selected_absent} feed the classifier; the others only normalise each sample)"
            );
        }
        match (fill, selected_absent == selected.len()) {
            (true, false) => Ok(Some(Note::warning(format!(
                "{lack}; they are filled with their training means"
            )))),
            (true, true) => {
                Err(Error::MissingGenes(format!("{lack}. No gene is left to classify by")))
            }
            (false, _) => Err(Error::MissingGenes(format!(
                "{lack}. Add them, or pass --fill-missing to use their training means"
            ))),
        }
    }
}

impl Samples for Alignment<'_> {
    fn sample_count(&self) -> usize {
        self.data.sample_ids().len()
    }

    fn gene_count(&self) -> usize {
        self.columns.len()
    }

    fn read(&self, sample: usize, first_gene: usize, out: &mut [f64]) {
        let row = self.data.values().row(sample);
        for (value, column) in out.iter_mut().zip(&self.columns[first_gene..]) {
            *value = column.map_or(f64::NAN, |column| row[column]);
        }
    }
}
