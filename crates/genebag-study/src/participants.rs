//! Who took part: the samples that were left out, and the columns that describe the others.

use genebag_cohort::{Annotations, Column, LeftOut, Roles};

/// What a report says of a cohort's samples, beside their classes.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Participants {
    /// The name of the column of classes.
    pub label: String,
    /// The samples that were read and are not in the cohort.
    pub left_out: Vec<LeftOut>,
    /// The covariates, the batch and the other columns that the analysis names.
    pub columns: Vec<Column>,
    /// Samples of the cohort that no split trains or tests on.
    pub in_no_split: usize,
}

impl Participants {
    pub(crate) fn new(annotations: &Annotations, roles: &Roles, left_out: Vec<LeftOut>) -> Self {
        let label = roles.label.as_ref().and_then(|name| annotations.column(name).ok());
        let mut columns: Vec<Column> = Vec::new();
        for name in roles.covariates.iter().chain(&roles.batch).chain(&roles.columns) {
            let column = annotations.column(name).ok().filter(|column| Some(*column) != label);
            columns.extend(column.filter(|column| !columns.contains(column)).cloned());
        }
        let label = label.map_or(String::new(), |column| column.name().into());
        Self { label, left_out, columns, in_no_split: 0 }
    }
}
