//! The two sides of a split. Only the training side has classes.

use std::collections::HashSet;

use genebag_core::{Error as Shape, Labels, LazyRows, Matrix, RowSummary, Samples, Seed, Stop};
use genebag_cv::Split;
use genebag_prep::{FittedPrep, Prepared};

use crate::columns::SampleColumns;
use crate::input::Input;
use crate::learner::Task;
use crate::{Error, Method};

/// Some samples of a cohort, without their classes.
pub(crate) struct SampleSet<'a> {
    /// After the prep steps that learn nothing.
    pub(super) values: Rows<'a>,
    /// The ranks in each sample, if a method reads them.
    pub(super) ranks: Rows<'a>,
    /// Whether any method reads the prep.
    pub(super) is_prepared: bool,
    pub(super) columns: SampleColumns<'a>,
}

impl<'a> SampleSet<'a> {
    pub(crate) fn of(input: &'a Input) -> Self {
        let values = Rows {
            summaries: &input.summaries,
            groups: input.paired_groups(),
            ..Rows::all(&input.values)
        };
        let ranks = Rows::all(input.ranks());
        Self { values, ranks, is_prepared: input.is_prepared, columns: input.columns.cells() }
    }

    /// Samples of which nothing is known but their values.
    pub(crate) fn bare(
        values: &'a dyn Samples,
        ranks: Option<&'a Matrix>,
        is_prepared: bool,
    ) -> Self {
        Self {
            values: Rows::all(values),
            ranks: Rows::all(ranks.map_or(values, |ranks| ranks)),
            is_prepared,
            columns: SampleColumns::default(),
        }
    }

    fn pick(&self, samples: &[usize]) -> Result<Self, Error> {
        Shape::check_indices("sample", samples, self.values.sample_count())?;
        Ok(Self {
            values: self.values.pick(samples),
            ranks: self.ranks.pick(samples),
            is_prepared: self.is_prepared,
            columns: self.columns.pick(samples),
        })
    }

    /// The cells of each covariate.
    pub(crate) fn covariates(&self) -> &[Vec<Option<&'a str>>] {
        &self.columns.covariates
    }

    /// Those of `samples` that are no repeat of an earlier one.
    pub(super) fn distinct(&self, samples: &[usize]) -> Vec<usize> {
        let mut seen = HashSet::new();
        samples.iter().copied().filter(|&sample| seen.insert(self.values.rows[sample])).collect()
    }

    /// A copy of the values after these steps.
    pub(super) fn copy_through(&self, steps: &FittedPrep, stop: &Stop) -> Result<Matrix, Error> {
        Ok(self.through(steps, stop)?.to_matrix())
    }

    /// The values after these steps.
    pub(super) fn through(&self, steps: &FittedPrep, stop: &Stop) -> Result<Prepared<'_>, Error> {
        let groups = self.values.paired_groups();
        steps.apply_in_groups(&self.values, &groups, stop).map_err(|error| self.locate(error))
    }

    /// Makes an error about one of these samples name its row in the cohort.
    pub(super) fn locate(&self, error: genebag_prep::Error) -> Error {
        Error::Prep(error.among_samples(&self.values.rows))
    }
}

/// Labelled samples to learn from, and the address of the draws made for them.
pub(crate) struct TrainingSet<'a> {
    pub(super) samples: SampleSet<'a>,
    pub(crate) labels: Labels,
    pub(crate) seed: Seed,
    pub(crate) stop: &'a Stop,
}

impl<'a> TrainingSet<'a> {
    pub(crate) fn new(
        samples: SampleSet<'a>,
        labels: &Labels,
        seed: Seed,
        stop: &'a Stop,
    ) -> Result<Self, Error> {
        Shape::check_size("labels", samples.values.sample_count(), labels.len())?;
        if labels.class_count() < 2 {
            return Err(Error::setting("classifying needs at least two classes"));
        }
        Ok(Self { samples, labels: labels.clone(), seed, stop })
    }

    /// What a method's learner is handed, given these samples' features.
    pub(super) fn task<'b>(
        &'b self,
        method: &Method,
        values: &'b dyn Samples,
        gram: Option<&'b Matrix>,
    ) -> Task<'b> {
        let (labels, columns) = (&self.labels, &self.samples.columns);
        Task { values, labels, gram, columns, class_weights: method.class_weights, stop: self.stop }
    }

    /// The cells of each covariate.
    pub(crate) fn covariates(&self) -> &[Vec<Option<&'a str>>] {
        self.samples.covariates()
    }

    pub(crate) fn gene_count(&self) -> usize {
        self.samples.values.gene_count()
    }

    /// The training side of a split, whose draws `seed` names, and the test side.
    pub(crate) fn divide(&self, split: &Split, seed: Seed) -> Result<(Self, SampleSet<'a>), Error> {
        let (samples, test) = (self.samples.pick(split.train())?, self.samples.pick(split.test())?);
        let labels = self.labels.pick(split.train())?;
        Ok((Self { samples, labels, seed, stop: self.stop }, test))
    }
}

/// Some rows of a cohort's values. As [`Samples`] they give no way to the others.
pub(super) struct Rows<'a> {
    cohort: &'a dyn Samples,
    /// For each row of the cohort, or none.
    summaries: &'a [RowSummary],
    /// Likewise.
    groups: &'a [usize],
    rows: Vec<usize>,
}

impl<'a> Rows<'a> {
    fn all(cohort: &'a dyn Samples) -> Self {
        Self { cohort, summaries: &[], groups: &[], rows: (0..cohort.sample_count()).collect() }
    }

    fn pick(&self, samples: &[usize]) -> Self {
        Self { rows: samples.iter().map(|&at| self.rows[at]).collect(), ..*self }
    }

    /// Each row's group, if the groups' means are yet to be subtracted.
    pub(super) fn paired_groups(&self) -> Vec<usize> {
        self.rows.iter().filter_map(|&row| self.groups.get(row).copied()).collect()
    }
}

impl Samples for Rows<'_> {
    fn sample_count(&self) -> usize {
        self.rows.len()
    }

    fn gene_count(&self) -> usize {
        self.cohort.gene_count()
    }

    fn read(&self, sample: usize, first_gene: usize, out: &mut [f64]) {
        self.cohort.read(self.rows[sample], first_gene, out);
    }

    fn gather(&self, sample: usize, genes: &[usize], out: &mut [f64]) {
        self.cohort.gather(self.rows[sample], genes, out);
    }

    fn summary(&self, sample: usize) -> Option<&RowSummary> {
        self.summaries.get(self.rows[sample])
    }

    fn lazy_rows(&self) -> Option<LazyRows<'_>> {
        self.cohort.lazy_rows()?.of_samples(&self.rows)
    }
}
