//! A cohort on its way into the engine: what is done once, before any split.

use genebag_audit::scale_of;
use genebag_core::{Dataset, Matrix, Note, RowSummary, Samples, Stop, use_huge_pages};
use genebag_prep::{FittedPrep, Prep, Scale};
use genebag_tsp::rank_within_samples;

use crate::batches::check_batches;
use crate::columns::RoleColumns;
use crate::learner::{self, LearnerKind, PrepStage};
use crate::{Error, Method, MethodSettings, paired, references};

/// Parses prep steps. `auto` picks them from the genes' values, and a note says what it picked.
///
/// # Errors
/// If the steps do not parse, or the data lack a reference gene.
#[doc(hidden)]
pub fn prep_for(steps: &str, data: &Dataset) -> Result<(Prep, Option<Note>), Error> {
    let (prep, picked) = parse_or_pick(steps, data.gene_ids().len(), || scale_of(data))?;
    let (prep, incomplete) = references::bind(prep, data)?;
    Ok((prep, picked.or(incomplete)))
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

/// The steps that stand for `steps` in a run of these methods. If all of them read only the order
/// of a sample's values, that is `rank`, and a note says so where other steps were asked for.
///
/// # Errors
/// If steps that are set aside do not parse.
#[doc(hidden)]
pub fn steps_in_use<'a>(
    steps: &'a str,
    methods: &[MethodSettings],
) -> Result<(&'a str, Option<Note>), Error> {
    let kinds = methods.iter().map(|settings| learner::named(&settings.method));
    let kinds: Option<Vec<&LearnerKind>> = kinds.collect();
    let reads_ranks = |kind: &&LearnerKind| kind.reads == PrepStage::Ranks;
    let Some([kind, ..]) = kinds.as_deref().filter(|kinds| kinds.iter().all(reads_ranks)) else {
        return Ok((steps, None));
    };
    if ["auto", "none", "rank"].iter().any(|word| steps.trim().eq_ignore_ascii_case(word)) {
        return Ok(("rank", None));
    }
    let text = format!(
        "{} has no use for --prep {}, since it reads only the order of each sample's values as \
         they are given",
        kind.name,
        steps.parse::<Prep>()?
    );
    Ok(("rank", Some(Note::info(text).with_kind("unused-option"))))
}

/// The samples without their classes, after the prep steps that learn nothing.
#[derive(Debug)]
pub struct Input {
    /// One for each row.
    pub sample_ids: Vec<String>,
    /// One for each column.
    pub gene_ids: Vec<String>,
    /// After the steps that learn nothing. If no method reads the prep, the ranks in each sample.
    pub values: Matrix,
    /// The steps that are left for each training set.
    pub prep: Prep,
    pub(crate) fixed_steps: FittedPrep,
    /// One for each row of `values`, if `prep` has use for them.
    pub(crate) summaries: Vec<RowSummary>,
    /// Whether any method reads the prep.
    pub(crate) is_prepared: bool,
    /// The ranks in each sample, where some methods read them and others `values`.
    ranks: Option<Matrix>,
    pub(crate) columns: RoleColumns,
}

impl Input {
    pub(crate) fn new(
        dataset: Dataset,
        mut columns: RoleColumns,
        prep: &Prep,
        methods: &[Method],
        stop: &Stop,
    ) -> Result<Self, Error> {
        let (sample_ids, gene_ids, mut values) = dataset.into_parts();
        if methods.iter().any(Method::adjusts_batch) {
            check_batches(columns.batch.as_ref(), &sample_ids)?;
        }
        let is_prepared = reads_prep(methods);
        let prep = if is_prepared { prep } else { &Prep::default() };
        prep.check_variation(&values)?;
        let ranks = if is_prepared {
            ranks_for(methods, &values, stop)?
        } else {
            rank_within_samples(&mut values, stop)?;
            None
        };
        let (fixed_steps, prep) = prep
            .apply_fixed(&mut values)
            .map_err(|cause| Error::from(cause).with_ids(&sample_ids, &gene_ids))?;
        let groups = std::mem::take(&mut columns.paired_groups);
        if is_prepared {
            columns.paired_groups = paired::centre_early(&mut values, groups, &prep, methods)?;
        }
        use_huge_pages(values.as_mut_slice());
        let summaries = prep.summaries(&values);
        Ok(Self {
            sample_ids,
            gene_ids,
            values,
            prep,
            fixed_steps,
            summaries,
            is_prepared,
            ranks,
            columns,
        })
    }

    /// Each sample's group, where fitting `prep` must subtract the groups' means.
    pub fn paired_groups(&self) -> &[usize] {
        &self.columns.paired_groups
    }

    /// For a method that reads them.
    pub(crate) fn ranks(&self) -> &Matrix {
        self.ranks.as_ref().unwrap_or(&self.values)
    }
}

pub(crate) fn reads_prep(methods: &[Method]) -> bool {
    methods.is_empty() || methods.iter().any(Method::reads_prep)
}

/// The ranks in each sample, if a method reads them. They depend on no other sample, so every
/// training set and test set can share them.
pub(crate) fn ranks_for(
    methods: &[Method],
    values: &dyn Samples,
    stop: &Stop,
) -> Result<Option<Matrix>, Error> {
    if methods.iter().all(Method::reads_prep) {
        return Ok(None);
    }
    let mut ranks = values.to_matrix();
    rank_within_samples(&mut ranks, stop)?;
    Ok(Some(ranks))
}
