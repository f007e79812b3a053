//! Who took part: the samples that were left out, and the columns that describe the others.

use genebag_cohort::{Annotations, Column, LeftOut, Roles};

/// What a report says of a cohort's samples, beside their classes.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Participants {
    /// The samples that were read and are not in the cohort.
    pub left_out: Vec<LeftOut>,
    /// These may be measurements or categories.
    pub covariates: Vec<Column>,
    /// The batches, the sites and the subgroups, which are categories even if they are numbered.
    pub groupings: Vec<Column>,
    /// Samples of the cohort that no split trains or tests on.
    pub in_no_split: usize,
}

impl Participants {
    pub(crate) fn new(annotations: &Annotations, roles: &Roles, left_out: Vec<LeftOut>) -> Self {
        let column = |name: &String| annotations.column(name).ok();
        let mut described = Vec::from_iter(roles.label.iter().filter_map(column).map(Column::name));
        let mut new_columns = |names: Vec<&String>| {
            let mut columns = Vec::new();
            for column in names.into_iter().filter_map(column) {
                if !described.contains(&column.name()) {
                    described.push(column.name());
                    columns.push(column.clone());
                }
            }
            columns
        };
        let covariates = new_columns(roles.covariates.iter().collect());
        let groupings =
            new_columns(roles.by.iter().chain(&roles.batch).chain(&roles.columns).collect());
        Self { left_out, covariates, groupings, in_no_split: 0 }
    }
}
