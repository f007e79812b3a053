use std::collections::{BTreeSet, HashMap};

use genebag_core::{Dataset, Note, Samples, counted, list_some};

use super::shift::TypicalSample;
use crate::Error;
use crate::gene_ids::{find_genes, respelled_note};

/// A sample that lacks more than this share of the classifier's genes gets a warning.
const TOLERATED_MISSING: f64 = 0.05;

/// A cohort's values in the order of a model's genes. A gene that it lacks reads as missing
/// until it is filled.
#[derive(Clone)]
pub(super) struct Alignment<'a> {
    model_ids: &'a [String],
    data: &'a Dataset,
    columns: Vec<Option<usize>>,
    /// The value of each gene that the cohort lacks, and each sample's factor for it.
    filling: Option<(Vec<f64>, Vec<f64>)>,
}

impl<'a> Alignment<'a> {
    pub(super) fn new(model_ids: &'a [String], data: &'a Dataset) -> Self {
        Self { model_ids, data, columns: find_genes(model_ids, data.gene_ids()), filling: None }
    }

    /// Reads these genes as missing, also if the cohort has them.
    pub(super) fn without(mut self, genes: &[usize]) -> Self {
        genes.iter().for_each(|&gene| self.columns[gene] = None);
        self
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
    ) -> Result<Vec<Note>, Error> {
        let filled = self.check_presence(selected, normalising, fill)?;
        Ok(self.notes_around(filled, selected))
    }

    /// A training mean says nothing of a sample's level, so no reference gene is ever filled in.
    pub(super) fn check_references(&self, references: &[usize], fill: bool) -> Result<(), Error> {
        let absent = self.absent_ids(references);
        if absent.is_empty() {
            return Ok(());
        }
        self.check_kind_of_ids(fill)?;
        Err(Error::MissingGenes(format!(
            "the matrix lacks {} of the model's {}: {}. Every other gene is measured against the \
             references, so none can be filled in; add what is missing, or fit again with other \
             references",
            absent.len(),
            counted(references.len(), "reference gene"),
            list_some(&absent)
        )))
    }

    /// A note on absent genes, among those on how the other genes were matched.
    pub(super) fn notes_around(&self, absent: Option<Note>, selected: &[usize]) -> Vec<Note> {
        let respelled =
            respelled_note("the model", self.model_ids, self.data.gene_ids(), &self.columns);
        [respelled, absent, self.repeated_ids_warning(selected)].into_iter().flatten().collect()
    }

    /// Whether the matrix lists one of the model's genes.
    pub(super) fn has(&self, gene: usize) -> bool {
        self.columns[gene].is_some()
    }

    pub(super) fn absent_ids<'g>(
        &self,
        genes: impl IntoIterator<Item = &'g usize>,
    ) -> Vec<&String> {
        genes.into_iter().filter(|&&it| !self.has(it)).map(|&it| &self.model_ids[it]).collect()
    }

    pub(super) fn check_kind_of_ids(&self, fill: bool) -> Result<(), Error> {
        let found = self.columns.iter().flatten().count();
        let is_few = found * 20 < self.model_ids.len().min(self.data.gene_ids().len());
        if found > 0 && (fill || !is_few) {
            return Ok(());
        }
        Err(Error::MissingGenes(format!(
            "the matrix seems to use another kind of gene id: {found} of the model's {} genes are in it. \
             The model has {}; the matrix has {}. Map the ids to the model's kind, with --gene-id COLUMN \
             or --gene-map FILE",
            self.model_ids.len(),
            list_some(self.model_ids),
            list_some(self.data.gene_ids()),
        )))
    }

    /// Only their order tells genes with one id apart, which holds while the matrix has the
    /// model's order and as many of them.
    fn repeated_ids_warning(&self, selected: &[usize]) -> Option<Note> {
        let ids = self.data.gene_ids();
        let (in_model, in_matrix) = (copies(self.model_ids), copies(ids));
        let same_order = self.columns.iter().flatten().is_sorted();
        let mut matched: HashMap<&String, usize> = HashMap::new();
        for (id, _) in self.model_ids.iter().zip(&self.columns).filter(|(_, it)| it.is_some()) {
            *matched.entry(id).or_default() += 1;
        }
        let mut doubtful = BTreeSet::new();
        for &gene in selected {
            let (id, Some(column)) = (&self.model_ids[gene], self.columns[gene]) else { continue };
            let (own, theirs) = (in_model[id], in_matrix[&ids[column]]);
            if theirs > own || (own > 1 && (!same_order || matched[id] < own)) {
                doubtful.insert(id);
            }
        }
        let difference =
            if same_order { "another number of genes" } else { "its genes in another order" };
        (!doubtful.is_empty()).then(|| {
            Note::warning(format!(
                "the classifier uses genes with repeated ids: {}. Only their order tells those \
                 apart, and the matrix has {difference} than the training data, so they may be \
                 mixed up. Give the genes as in training, or give each its own id and fit again",
                list_some(doubtful)
            ))
            .with_kind("repeated-gene-ids-reordered")
        })
    }

    fn check_presence(
        &self,
        selected: &[usize],
        normalising: &[usize],
        fill: bool,
    ) -> Result<Option<Note>, Error> {
        let needed: BTreeSet<usize> = selected.iter().chain(normalising).copied().collect();
        let absent = self.absent_ids(&needed);
        if absent.is_empty() {
            return Ok(None);
        }
        self.check_kind_of_ids(fill)?;
        let selected_absent = self.absent_ids(selected).len();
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
                "{lack}. Add them, or pass --fill-missing to use their training means. For another \
                 platform, `genebag adapt` drops them"
            ))),
        }
    }
}

/// How many genes have each id.
fn copies(ids: &[String]) -> HashMap<&String, usize> {
    let mut counts = HashMap::new();
    for id in ids {
        *counts.entry(id).or_default() += 1;
    }
    counts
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
