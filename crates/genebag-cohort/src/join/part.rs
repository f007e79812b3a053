use std::collections::BTreeMap;

use genebag_core::{Dataset, Note};

use crate::annotations::Annotations;
use crate::cohort::Cohort;
use crate::provenance::GeneNaming;

/// One of the cohorts that [`Cohort::join`] makes one. It may hold a single class.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub dataset: Dataset,
    #[doc(hidden)]
    pub annotations: Annotations,
    #[doc(hidden)]
    pub notes: Vec<Note>,
    #[doc(hidden)]
    pub namings: Vec<GeneNaming>,
    #[doc(hidden)]
    pub gene_symbols: BTreeMap<String, String>,
}

impl Part {
    /// The `annotations` are in the order of the rows of `dataset`.
    pub fn new(name: impl Into<String>, dataset: Dataset, annotations: Annotations) -> Self {
        let (notes, namings) = (Vec::new(), Vec::new());
        Self {
            name: name.into(),
            dataset,
            annotations,
            notes,
            namings,
            gene_symbols: BTreeMap::new(),
        }
    }

    /// A cohort with its notes and its gene map. Its roles are left behind.
    pub fn from_cohort(name: impl Into<String>, cohort: Cohort) -> Self {
        let part = Self::new(name, cohort.dataset, cohort.annotations);
        Self {
            notes: cohort.notes,
            namings: cohort.provenance.namings,
            gene_symbols: cohort.gene_symbols,
            ..part
        }
    }
}
