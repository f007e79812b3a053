//! A cohort on its way into the engine: what is done once, before any split.

use genebag_cohort::{Cohort, Column};
use genebag_core::{Dataset, Matrix, Note};
use genebag_prep::{FittedPrep, Prep, Scale};

use crate::Error;

/// Parses prep steps. `auto` picks them from the values, and a note says what it picked.
///
/// # Errors
/// If the steps do not parse.
pub fn choose_prep(steps: &str, values: &Matrix) -> Result<(Prep, Option<Note>), Error> {
    if !steps.trim().eq_ignore_ascii_case("auto") {
        return Ok((steps.parse()?, None));
    }
    let scale = Scale::of(values);
    let prep = scale.prep(values.columns());
    let note = Note::info(format!("the values look like {scale}, so the prep steps are {prep}"));
    Ok((prep, Some(note.with_kind("auto-prep"))))
}

/// The samples without their classes, after the prep steps that learn nothing.
#[derive(Debug)]
pub struct Input {
    /// One for each row.
    pub sample_ids: Vec<String>,
    /// One for each column.
    pub gene_ids: Vec<String>,
    /// After the steps that learn nothing.
    pub values: Matrix,
    /// The steps that are left for each training set.
    pub prep: Prep,
    pub(crate) fixed_steps: FittedPrep,
    /// The values as they were given. This copy is made only for a learner that reads it.
    raw: Option<Matrix>,
    batch: Option<Column>,
    covariates: Vec<Column>,
}

impl Input {
    pub(crate) fn new(
        dataset: Dataset,
        columns: RoleColumns,
        prep: &Prep,
        keep_raw: bool,
    ) -> Result<Self, Error> {
        let (sample_ids, gene_ids, mut values) = dataset.into_parts();
        let raw = keep_raw.then(|| values.clone());
        let (fixed_steps, prep) = prep
            .apply_fixed(&mut values)
            .map_err(|cause| Error::from(cause).with_ids(&sample_ids, &gene_ids))?;
        let RoleColumns { batch, covariates } = columns;
        Ok(Self { sample_ids, gene_ids, values, prep, fixed_steps, raw, batch, covariates })
    }

    pub(crate) fn raw(&self) -> &Matrix {
        self.raw.as_ref().unwrap_or(&self.values)
    }

    pub(crate) fn columns(&self) -> SampleColumns<'_> {
        fn cells(column: &Column) -> Vec<Option<&str>> {
            column.values().iter().map(Option::as_deref).collect()
        }
        SampleColumns {
            batch: self.batch.as_ref().map(cells),
            covariates: self.covariates.iter().map(cells).collect(),
        }
    }
}

/// The columns of a cohort that a fold carries. The column of classes is not among them.
#[derive(Default)]
pub(crate) struct RoleColumns {
    batch: Option<Column>,
    covariates: Vec<Column>,
}

impl RoleColumns {
    pub(crate) fn of(cohort: &Cohort) -> Result<Self, Error> {
        let column = |name: &String| cohort.annotations.column(name).cloned();
        Ok(Self {
            batch: cohort.roles.batch.as_ref().map(column).transpose()?,
            covariates: cohort.roles.columns.iter().map(column).collect::<Result<_, _>>()?,
        })
    }
}

/// What is known of some samples beside their values and classes. A cell may be missing.
#[derive(Default)]
pub(crate) struct SampleColumns<'a> {
    pub(crate) batch: Option<Vec<Option<&'a str>>>,
    /// In the order of the cohort's `roles.columns`.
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
