use std::collections::{BTreeSet, HashMap};

use genebag_core::{Dataset, Note, Samples, list_some, occurrences};

use super::shift::TypicalSample;
use crate::Error;

/// A sample that lacks more than this share of the classifier's genes gets a warning.
const TOLERATED_MISSING: f64 = 0.05;

/// A cohort's values in the order of a model's genes. A gene that it lacks reads as missing
/// until it is filled.
pub(super) struct Alignment<'a> {
    model_ids: &'a [String],
    data: &'a Dataset,
    columns: Vec<Option<usize>>,
    /// The value of each gene that the cohort lacks, and each sample's factor for it.
    filling: Option<(Vec<f64>, Vec<f64>)>,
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
            filling: None,
        }
    }

    pub(super) fn fill(&mut self, typical: TypicalSample) {
        if typical.values.len() != self.columns.len() {
            return;
        }
        let depth = |row: &[f64]| {
            let pairs = self.columns.iter().zip(&typical.values);
            let pairs = pairs.filter_map(|(column, usual)| Some((row[(*column)?], usual)));
            let present = pairs.filter(|(own, _)| !own.is_nan());
            let (own, usual) =
                present.fold((0.0, 0.0), |sums, (own, usual)| (sums.0 + own, sums.1 + usual));
            if usual > 0.0 { own / usual } else { 1.0 }
        };
        let rows = self.data.values().iter_rows();
        let factors = rows.map(|row| if typical.per_million { depth(row) } else { 1.0 }).collect();
        self.filling = Some((typical.values, factors));
    }

    /// Names the samples whose calls rest on imputed values of genes that the matrix does list.
    pub(super) fn missing_values_warning(&self, selected: &[usize]) -> Option<Note> {
        let (ids, total) = (self.data.sample_ids(), selected.len());
        let lacking = |(id, row): (&String, &[f64])| {
            let columns = selected.iter().filter_map(|&gene| self.columns[gene]);
            let missing = columns.filter(|&column| row[column].is_nan()).count();
            (missing as f64 > TOLERATED_MISSING * total as f64).then(|| format!("{id} ({missing})"))
        };
        let named: Vec<String> =
            ids.iter().zip(self.data.values().iter_rows()).filter_map(lacking).collect();
        (!named.is_empty()).then(|| {
            Note::warning(format!(
                "{} of {} samples have no value for some of the {total} genes that feed the classifier: {}. \
                 Those take their training means, so the more are missing, the less a call says",
                named.len(),
                ids.len(),
                list_some(&named)
            )).with_kind("imputed-values")
        })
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
            (true, false) => Ok(Some(
                Note::warning(format!("{lack}; they are filled with their training means"))
                    .with_kind("filled-genes"),
            )),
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
        for (value, gene) in out.iter_mut().zip(first_gene..) {
            *value = match (self.columns[gene], &self.filling) {
                (Some(column), _) => row[column],
                (None, Some((values, factors))) => values[gene] * factors[sample],
                (None, None) => f64::NAN,
            };
        }
    }
}
