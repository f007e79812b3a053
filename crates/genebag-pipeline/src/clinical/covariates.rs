//! A cohort's covariates, checked.

use std::collections::{BTreeSet, HashSet};

use genebag_cohort::{Cohort, Column};
use genebag_core::{Note, quoted, some_quoted};
use genebag_cv::Split;

use super::cells::is_numeric;
use super::checks::{check, leak_warning};
use crate::Error;
use crate::hash::hash_with_batches;

/// The columns that a cohort's `roles.covariates` name, in that order.
///
/// Whether one holds numbers is settled here for all samples, so that every fold reads it alike.
#[derive(Clone, Debug, Default)]
pub struct Covariates(pub(super) Vec<Covariate>);

#[derive(Clone, Debug)]
pub(super) struct Covariate {
    pub(super) column: Column,
    pub(super) is_numeric: bool,
}

impl Covariates {
    /// Checks the columns, and says how each is read.
    ///
    /// # Errors
    /// Beyond two classes, and for a column that is neither numbers nor a few categories.
    pub fn of(cohort: &Cohort) -> Result<(Self, Vec<Note>), Error> {
        if cohort.roles.covariates.is_empty() {
            return Ok((Self::default(), Vec::new()));
        }
        if cohort.class_names.len() > 2 {
            return Err(Error::Setting(format!(
                "--covariates needs two classes, and there are {}: {}; set one against the rest \
                 with --positive, or choose two with --where",
                cohort.class_names.len(),
                some_quoted(&cohort.class_names)
            )));
        }
        let (mut covariates, mut warnings) = (Vec::<Covariate>::new(), Vec::new());
        for name in &cohort.roles.covariates {
            let column = cohort.annotations.column(name)?;
            let name = quoted(column.name());
            if cohort.roles.label.as_deref() == Some(column.name()) {
                let text = format!("{name} holds the classes, so it cannot be a covariate");
                return Err(Error::Setting(text));
            }
            if covariates.iter().any(|earlier| earlier.column.name() == column.name()) {
                return Err(Error::Setting(format!("covariate {name} comes twice; give it once")));
            }
            let is_numeric = is_numeric(column).map_err(Error::Setting)?;
            check(column, is_numeric, &cohort.labels).map_err(Error::Setting)?;
            warnings.extend(leak_warning(column, &cohort.labels));
            covariates.push(Covariate { column: column.clone(), is_numeric });
        }
        let described: Vec<String> = covariates.iter().map(Covariate::in_words).collect();
        let note = Note::info(format!("the covariates are {}", described.join(", ")));
        Ok((Self(covariates), [vec![note.with_kind("covariates")], warnings].concat()))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// As the cohort spells them.
    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|covariate| covariate.column.name().into()).collect()
    }

    /// Extends a [`data_hash`](crate::data_hash) by every cell.
    pub fn hash(&self, mut data_hash: String) -> String {
        for covariate in &self.0 {
            data_hash = hash_with_batches(&data_hash, covariate.column.values());
        }
        data_hash
    }

    /// Warns of each column with a category that some split tests and does not train on.
    pub fn unseen_categories(&self, splits: &[Split]) -> Vec<Note> {
        let mut warnings = Vec::new();
        for Covariate { column, .. } in self.0.iter().filter(|it| !it.is_numeric) {
            let cell = |&sample: &usize| column.values()[sample].as_deref();
            let mut unseen = BTreeSet::new();
            for split in splits {
                let seen: HashSet<&str> = split.train().iter().filter_map(cell).collect();
                unseen.extend(split.test().iter().filter_map(cell).filter(|it| !seen.contains(it)));
            }
            let cure = "pool rare categories";
            warnings.extend(unseen_warning(column, unseen, "a training set", cure));
        }
        warnings
    }
}

impl Covariate {
    fn in_words(&self) -> String {
        let kind = match self.is_numeric {
            true => "a number".into(),
            false => format!("{} categories", self.column.levels().len()),
        };
        let missing = match self.column.values().iter().filter(|cell| cell.is_none()).count() {
            0 => String::new(),
            count => format!(", {count} missing"),
        };
        format!("{} ({kind}{missing})", quoted(self.column.name()))
    }
}

pub(crate) fn unseen_warning(
    column: &Column,
    categories: BTreeSet<&str>,
    learner: &str,
    cure: &str,
) -> Option<Note> {
    (!categories.is_empty()).then(|| {
        let text = format!(
            "{learner} never saw {} in covariate {}, so such a value counts as missing; {cure}",
            some_quoted(categories),
            quoted(column.name())
        );
        Note::warning(text).with_kind("unseen-category")
    })
}
