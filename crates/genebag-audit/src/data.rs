//! What a check is given.

use std::cell::OnceCell;

use genebag_cohort::{Cohort, Column, Roles, clinical_minority};
use genebag_core::{Labels, Matrix, quoted};
use genebag_prep::{Prep, Prepared, Scale};

use crate::memory;
use crate::sketch::{Sketch, without_class_means};

/// A cohort, and what several checks work out from it.
pub(crate) struct Data<'a> {
    pub(crate) cohort: &'a Cohort,
    pub(crate) roles: &'a Roles,
    pub(crate) values: &'a Matrix,
    pub(crate) labels: &'a Labels,
    pub(crate) scale: Scale,
    pub(crate) prep: Prep,
    pub(crate) has_gene_list: bool,
    pub(crate) adjusts_batch: bool,
    pub(crate) also_unadjusted: bool,
    /// All but the clinical columns, in rising order.
    pub(crate) genes: Vec<usize>,
    pub(crate) sketch: Sketch,
    prepared: OnceCell<Option<PreparedValues<'a>>>,
}

/// All samples after prep steps that were fitted on all of them. Nothing here feeds an estimate.
pub(crate) struct PreparedValues<'a> {
    /// The gene of each column.
    pub(crate) genes: Vec<usize>,
    pub(crate) values: Prepared<'a>,
}

impl<'a> PreparedValues<'a> {
    /// `None` if the values do not suit the steps, which the run itself will say, or do not fit.
    pub(crate) fn new(prep: &Prep, values: &'a Matrix) -> Option<Self> {
        memory::check(values, Some(prep)).ok()?;
        let (fitted, values) = prep.fit(values).ok()?;
        Some(Self { genes: fitted.genes(), values })
    }
}

impl<'a> Data<'a> {
    pub(crate) fn new(
        cohort: &'a Cohort,
        roles: &'a Roles,
        prep: Option<&Prep>,
        has_gene_list: bool,
    ) -> Self {
        let values = cohort.dataset.values();
        let clinical = clinical_minority(&cohort.dataset);
        let scale = Scale::without_genes(values, &clinical);
        let mut genes: Vec<usize> = (0..values.columns()).collect();
        genes.retain(|gene| clinical.binary_search(gene).is_err());
        Self {
            cohort,
            roles,
            values,
            labels: &cohort.labels,
            scale,
            prep: prep.cloned().unwrap_or_else(|| scale.prep(values.columns())),
            has_gene_list,
            adjusts_batch: false,
            also_unadjusted: false,
            sketch: Sketch::new(values, &genes, scale),
            genes,
            prepared: OnceCell::new(),
        }
    }

    pub(crate) fn prepared(&self) -> Option<&PreparedValues<'a>> {
        self.prepared.get_or_init(|| PreparedValues::new(&self.prep, self.values)).as_ref()
    }

    /// The column of batches, if a method adjusts for them.
    pub(crate) fn adjusted_batches(&self) -> Option<&Column> {
        let name = self.roles.batch.as_ref().filter(|_| self.adjusts_batch)?;
        self.cohort.annotations.column(name).ok()
    }

    /// Prepared values without their batches' means, if no classifier sees those.
    pub(crate) fn as_learned_from(&self, prepared: Matrix) -> Matrix {
        let Some(column) = self.adjusted_batches().filter(|_| !self.also_unadjusted) else {
            return prepared;
        };
        let Ok(by_batch) = self.labels.clone().with_groups(column.values()) else {
            return prepared;
        };
        match Labels::new(by_batch.groups().to_vec(), by_batch.group_count()) {
            Ok(batches) => without_class_means(prepared, &batches),
            Err(_) => prepared,
        }
    }

    pub(crate) fn prep_has(&self, steps: &[&str]) -> bool {
        self.prep.step_names().any(|name| steps.contains(&name))
    }

    /// The prep steps, with one more before them.
    pub(crate) fn prep_after(&self, step: &str) -> String {
        match self.prep.step_names().next() {
            Some(_) => format!("{step},{}", self.prep),
            None => step.into(),
        }
    }

    pub(crate) fn sample_ids(&self, samples: impl IntoIterator<Item = usize>) -> Vec<String> {
        samples.into_iter().map(|sample| self.cohort.dataset.sample_ids()[sample].clone()).collect()
    }

    pub(crate) fn gene_ids(&self, genes: impl IntoIterator<Item = usize>) -> Vec<String> {
        genes.into_iter().map(|gene| self.cohort.dataset.gene_ids()[gene].clone()).collect()
    }

    pub(crate) fn class_name(&self, class: usize) -> String {
        quoted(&self.cohort.class_names[class])
    }
}
