//! A cohort on its way into the engine: what is done once, before any split.

use genebag_audit::scale_of;
use genebag_core::{Dataset, Matrix, Note};
use genebag_prep::{FittedPrep, Prep, Scale};

use crate::Error;
use crate::columns::RoleColumns;

/// Parses prep steps. `auto` picks them from the genes' values, and a note says what it picked.
///
/// # Errors
/// If the steps do not parse.
#[doc(hidden)]
pub fn prep_for(steps: &str, data: &Dataset) -> Result<(Prep, Option<Note>), Error> {
    parse_or_pick(steps, data.gene_ids().len(), || scale_of(data))
}

pub(crate) fn parse_or_pick(
    steps: &str,
    gene_count: usize,
    scale: impl FnOnce() -> Scale,
) -> Result<(Prep, Option<Note>), Error> {
    if !steps.trim().eq_ignore_ascii_case("auto") {
        return Ok((steps.parse()?, None));
    }
    let scale = scale();
    let prep = scale.prep(gene_count);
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
    pub(crate) columns: RoleColumns,
}

impl Input {
    pub(crate) fn new(
        dataset: Dataset,
        columns: RoleColumns,
        prep: &Prep,
        keep_raw: bool,
    ) -> Result<Self, Error> {
        let (sample_ids, gene_ids, mut values) = dataset.into_parts();
        prep.check_variation(&values)?;
        let raw = keep_raw.then(|| values.clone());
        let (fixed_steps, prep) = prep
            .apply_fixed(&mut values)
            .map_err(|cause| Error::from(cause).with_ids(&sample_ids, &gene_ids))?;
        Ok(Self { sample_ids, gene_ids, values, prep, fixed_steps, raw, columns })
    }

    pub(crate) fn raw(&self) -> &Matrix {
        self.raw.as_ref().unwrap_or(&self.values)
    }
}
