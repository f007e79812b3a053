use std::collections::BTreeMap;

use genebag_cohort::{
    Annotations, Cohort, Column, Error, GeneNaming, LeftOut, Part, Provenance, Roles,
    check_classes_agree, fold, screen_dataset,
};
use genebag_core::{Dataset, Note};

use crate::format::name::Format;
use crate::holdings::Holdings;
use crate::matrix_file::FileFacts;
use crate::orientation::Orientation;
use crate::source::Source;

/// What was read: the values, the annotations, and notes on how the files were understood.
#[derive(Clone, Debug)]
pub struct Contents {
    file: FileFacts,
    missing: usize,
    label: Option<String>,
    dataset: Dataset,
    gene_symbols: BTreeMap<String, String>,
    annotations: Annotations,
    notes: Vec<Note>,
    source: Source,
    provenance: Provenance,
    left_out: Vec<LeftOut>,
}

impl Contents {
    /// The format of the matrix file, or of the first of several.
    pub fn format(&self) -> Format {
        self.file.format
    }

    /// How the matrix file lays out its samples.
    pub fn orientation(&self) -> Orientation {
        self.file.orientation
    }

    /// What that file holds, if it is more than a table of text.
    #[doc(hidden)]
    pub fn holdings(&self) -> Option<&Holdings> {
        self.file.holdings.as_ref()
    }

    /// The parts that the annotation columns play.
    #[doc(hidden)]
    pub fn roles(&self) -> Roles {
        let mut roles = self.source.roles();
        roles.label.clone_from(&self.label);
        roles
    }

    /// The values, samples by genes, with NaN for a missing one.
    pub fn dataset(&self) -> &Dataset {
        &self.dataset
    }

    /// Gives up all but the values and their ids.
    #[doc(hidden)]
    pub fn into_dataset(self) -> Dataset {
        self.dataset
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

    /// The names that the column `file` gives to joined cohorts. One matrix alone has none.
    pub fn cohorts(&self) -> &[String] {
        &self.provenance.cohorts
    }

    /// How the genes of each matrix were named.
    #[doc(hidden)]
    pub fn namings(&self) -> &[GeneNaming] {
        &self.provenance.namings
    }

    /// The samples of the matrix that `--where` left out.
    #[doc(hidden)]
    pub fn left_out(&self) -> &[LeftOut] {
        &self.left_out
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
    /// If there is no label column, if there are fewer than two classes, if no sample has the
    /// positive class or one that is to be merged, if a labelled sample has no group, if a paired
    /// one is alone in its group, or if joined cohorts name their classes differently.
    pub fn into_cohort(self) -> Result<Cohort, Error> {
        let roles = self.roles();
        let Self {
            dataset,
            mut annotations,
            notes,
            label,
            source,
            provenance,
            gene_symbols,
            left_out,
            ..
        } = self;
        // Classes that `--where` picks one by one are meant as they are.
        let is_picked = |label: &str| source.filters.iter().any(|it| fold(&it.0) == fold(label));
        if let Some(label) =
            label.as_ref().filter(|it| provenance.cohorts.len() > 1 && !is_picked(it))
        {
            check_classes_agree(&annotations, label, &source.merge_classes)
                .map_err(Error::Setting)?;
        }
        // The column `file` alone is no sheet, and is not offered as the classes.
        if label.is_none() && !provenance.cohorts.is_empty() && annotations.columns().len() == 1 {
            annotations = Annotations::default();
        }
        let mut cohort = Cohort::from_screened(dataset, annotations, roles, notes)
            .map_err(|problem| source.unsuited(problem))?;
        cohort.provenance = Provenance { pooling: cohort.provenance.pooling, ..provenance };
        cohort.gene_symbols = gene_symbols;
        cohort.left_out.splice(..0, left_out);
        Ok(cohort)
    }

    /// Screens what was read, once its genes are settled.
    pub(crate) fn new(
        source: &Source,
        file: FileFacts,
        label: Option<String>,
        Part { dataset, annotations, mut notes, gene_symbols, .. }: Part,
        mut provenance: Provenance,
        left_out: Vec<LeftOut>,
    ) -> Self {
        let asked = file.holdings.as_ref().filter(|_| source.assay.is_some());
        provenance.assay = asked.and_then(Holdings::assay_to_remember).map(String::from);
        let (missing, source) = (screen_dataset(&dataset, &mut notes), source.clone());
        Self {
            file,
            missing,
            label,
            dataset,
            gene_symbols,
            annotations,
            notes,
            source,
            provenance,
            left_out,
        }
    }
}
