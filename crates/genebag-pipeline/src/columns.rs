//! The samples' batch and covariates, which go with them into every fold.

use genebag_cohort::{Cohort, Column};

use crate::Error;

/// The columns of a cohort that a fold carries. The column of classes is not among them.
#[derive(Debug, Default)]
pub(crate) struct RoleColumns {
    pub(crate) batch: Option<Column>,
    covariates: Vec<Column>,
    /// Each sample's group, if the groups' means are yet to be subtracted.
    pub(crate) paired_groups: Vec<usize>,
}

impl RoleColumns {
    pub(crate) fn of(cohort: &Cohort) -> Result<Self, Error> {
        let column = |name: &String| cohort.annotations.column(name).cloned();
        Ok(Self {
            paired_groups: paired_groups(cohort),
            batch: cohort.roles.batch.as_ref().map(column).transpose()?,
            covariates: cohort.roles.covariates.iter().map(column).collect::<Result<_, _>>()?,
        })
    }

    pub(crate) fn cells(&self) -> SampleColumns<'_> {
        SampleColumns {
            batch: self.batch.as_ref().map(cells),
            covariates: self.covariates.iter().map(cells).collect(),
        }
    }
}

/// Each sample's group, or nothing unless the cohort is paired.
pub(crate) fn paired_groups(cohort: &Cohort) -> Vec<usize> {
    if cohort.roles.paired { cohort.labels.groups().to_vec() } else { Vec::new() }
}

fn cells(column: &Column) -> Vec<Option<&str>> {
    column.values().iter().map(Option::as_deref).collect()
}

/// What is known of some samples beside their values and classes. A cell may be missing.
#[derive(Default)]
pub(crate) struct SampleColumns<'a> {
    pub(crate) batch: Option<Vec<Option<&'a str>>>,
    /// In the order of the cohort's `roles.covariates`.
    pub(crate) covariates: Vec<Vec<Option<&'a str>>>,
}

impl<'a> SampleColumns<'a> {
    pub(crate) fn pick(&self, samples: &[usize]) -> Self {
        let pick = |cells: &Vec<Option<&'a str>>| samples.iter().map(|&at| cells[at]).collect();
        Self {
            batch: self.batch.as_ref().map(pick),
            covariates: self.covariates.iter().map(pick).collect(),
        }
    }
}
