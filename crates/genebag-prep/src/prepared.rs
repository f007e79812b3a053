use std::fmt;
use std::sync::OnceLock;

use genebag_core::{BlockReader, LazyRows, Matrix, Rescaling, RowSummary, Samples, Stop};
use rayon::prelude::*;

use crate::centring::centre_groups;
use crate::operation::{Onward, Operation, Operations, defer, operate};
use crate::rescaling::{UNLIMITED, per_million_plus_one, standardising};
use crate::rows::RowReader;
use crate::{Error, FittedStep, per_sample, reference};

/// Up to this many values, a copy stays in the cache and is faster than preparing them at each read.
const COPIED_VALUES: usize = 1 << 19;
/// Fewer values are not worth handing to another thread.
pub(crate) const TASK_VALUES: usize = 1 << 18;

/// Samples seen through fitted steps.
///
/// The values of a large matrix are computed as they are read. A copy is held only of up to 4 MB,
/// or for `rank` and `quantile`, which sort each sample.
pub struct Prepared<'a> {
    source: Source<'a>,
    /// The source's index of each gene, once a step has dropped some.
    kept: Option<Vec<usize>>,
    /// For a copied source, the caller's index of each of its genes.
    origin: Option<Vec<usize>>,
    operations: Vec<Operation>,
    /// The values of a small borrowed source, once they are read row by row. Blocks are read as
    /// fast without a copy.
    copy: OnceLock<Matrix>,
}

enum Source<'a> {
    Borrowed(&'a dyn Samples),
    Copied(Matrix),
}

impl<'a> Prepared<'a> {
    pub(crate) fn new(samples: &'a dyn Samples) -> Self {
        Self::of(Source::Borrowed(samples), None)
    }

    /// The same view as the one that gave [`Self::operations`], if the samples are the same.
    #[doc(hidden)]
    pub fn again(samples: &'a dyn Samples, operations: Operations) -> Self {
        Self { operations: operations.0, ..Self::new(samples) }
    }

    /// Unless a step has copied the samples or dropped genes.
    #[doc(hidden)]
    pub fn operations(&self) -> Option<Operations> {
        let is_view = matches!(self.source, Source::Borrowed(_)) && self.kept.is_none();
        is_view.then(|| Operations(self.operations.clone()))
    }

    fn of(source: Source<'a>, origin: Option<Vec<usize>>) -> Self {
        Self { source, kept: None, origin, operations: Vec::new(), copy: OnceLock::new() }
    }

    /// Less each group's mean. Without groups it stays as it is.
    pub(crate) fn centred(self, groups: &[usize]) -> Result<Self, Error> {
        if groups.is_empty() {
            return Ok(self);
        }
        genebag_core::Error::check_size("groups", self.sample_count(), groups.len())?;
        let mut values = self.to_matrix();
        centre_groups(&mut values, groups);
        Ok(Self::of(Source::Copied(values), self.original_genes()))
    }

    pub(crate) fn then(mut self, step: &FittedStep, stop: &Stop) -> Result<Self, Error> {
        let operation = match step {
            FittedStep::Keep(genes) => return Ok(self.starting_from_copy().keep(genes)),
            FittedStep::Rank | FittedStep::Quantile(_) => return self.copy_through(step, stop),
            FittedStep::Clip { .. } | FittedStep::Negate => Operation::Value(step.clone()),
            FittedStep::Log2 | FittedStep::Log10 => {
                self.each_sample(per_sample::check_positive)?;
                Operation::Value(step.clone())
            }
            FittedStep::LogCpm => {
                let rescalings = self.each_sample(per_million_plus_one)?;
                self = self.starting_from_copy();
                self.operations.push(Operation::Sample(rescalings));
                Operation::Value(FittedStep::Log2)
            }
            FittedStep::SampleZ => Operation::Sample(self.standardisings()?),
            FittedStep::Reference { genes, means } => Operation::Sample(
                reference::subtractions(&self, genes, means)
                    .map_err(|error| error.among_genes(self.original_genes().as_deref()))?,
            ),
            FittedStep::GeneZ { means, factors } => {
                Operation::GeneZ { means: means.clone(), factors: factors.clone() }
            }
            FittedStep::Impute(means) => Operation::Impute(means.clone()),
        };
        self = self.starting_from_copy();
        self.operations.push(operation);
        if let (Source::Copied(matrix), None) = (&mut self.source, &self.kept) {
            for sample in 0..matrix.rows() {
                operate(&self.operations, sample, Onward(0), matrix.row_mut(sample));
            }
            self.operations.clear();
        }
        Ok(self)
    }

    /// A copy would be out of date after a further step, so it takes the place of the source.
    fn starting_from_copy(mut self) -> Self {
        match self.copy.take() {
            Some(copy) => Self::of(Source::Copied(copy), self.original_genes()),
            None => self,
        }
    }

    /// Makes it on first use, if the samples are to have one.
    fn small_copy(&self) -> Option<&Matrix> {
        let is_small = self.sample_count() * self.gene_count() <= COPIED_VALUES;
        let is_borrowed = matches!(self.source, Source::Borrowed(_));
        (is_small && is_borrowed).then(|| self.copy.get_or_init(|| self.computed()))
    }

    fn computed(&self) -> Matrix {
        let (samples, genes) = (self.sample_count(), self.gene_count());
        let mut matrix = Matrix::zeros(samples, genes);
        if self.lazy_rows().is_some() {
            BlockReader::new(self).read(0..samples, 0..genes, matrix.as_mut_slice(), genes);
        } else {
            (0..samples).for_each(|sample| self.compute(sample, 0, matrix.row_mut(sample)));
        }
        matrix
    }

    fn compute(&self, sample: usize, first_gene: usize, out: &mut [f64]) {
        match &self.kept {
            Some(kept) => self.source().gather(sample, &kept[first_gene..][..out.len()], out),
            None => self.source().read(sample, first_gene, out),
        }
        operate(&self.operations, sample, Onward(first_gene), out);
    }

    fn source(&self) -> &dyn Samples {
        match &self.source {
            Source::Borrowed(samples) => *samples,
            Source::Copied(matrix) => matrix,
        }
    }

    /// The caller's index of each gene, where the two differ.
    pub(crate) fn original_genes(&self) -> Option<Vec<usize>> {
        match (&self.origin, &self.kept) {
            (Some(origin), Some(kept)) => Some(pick(origin, kept)),
            (origin, kept) => origin.clone().or_else(|| kept.clone()),
        }
    }

    /// After `floor`, the samples are measured where they lie, and clipped on the way.
    fn standardisings(&self) -> Result<Vec<Rescaling>, Error> {
        let Some(lazy) = self.lazy_rows().filter(LazyRows::is_at_most_clipped) else {
            return self.each_sample(|_, row| standardising(row, UNLIMITED));
        };
        let (low, high) = lazy.range.unwrap_or(UNLIMITED);
        let is_unclipped = |summary: &&RowSummary| summary.lowest >= low && high >= f64::MAX;
        // A copy has the operations in it, which the source's summaries know nothing of.
        let summary = |sample| self.source().summary(sample).filter(|_| self.copy.get().is_none());
        self.in_parallel(|sample, _| match summary(sample).filter(is_unclipped) {
            Some(summary) => Ok(summary.standardising),
            None => standardising(lazy.rows[sample], (low, high)),
        })
    }

    fn each_sample<T: Send>(
        &self,
        work: impl Fn(usize, &[f64]) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let rows = RowReader::new(self);
        self.in_parallel(|sample, copy| work(sample, rows.row(sample, copy)))
    }

    /// `work` gets a sample, and its thread's space for a copy of that.
    fn in_parallel<T: Send>(
        &self,
        work: impl Fn(usize, &mut Vec<f64>) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let samples = (0..self.sample_count()).into_par_iter();
        let samples = samples.with_min_len(TASK_VALUES / self.gene_count().max(1));
        // In order, so that the error is the first sample's on any number of threads.
        let results: Vec<_> =
            samples.map_init(Vec::new, |copy, sample| work(sample, copy)).collect();
        let results = results.into_iter().collect::<Result<_, _>>();
        results.map_err(|error| error.among_genes(self.original_genes().as_deref()))
    }

    fn keep(mut self, genes: &[usize]) -> Self {
        for operation in &mut self.operations {
            match operation {
                Operation::GeneZ { means, factors } => {
                    (*means, *factors) = (pick(means, genes).into(), pick(factors, genes).into());
                }
                Operation::Impute(means) => *means = pick(means, genes).into(),
                Operation::Value(_) | Operation::Sample(_) => {}
            }
        }
        self.kept = Some(self.kept.map_or_else(|| genes.to_vec(), |kept| pick(&kept, genes)));
        self
    }

    fn copy_through(self, step: &FittedStep, stop: &Stop) -> Result<Self, Error> {
        let mut matrix = self.to_matrix();
        for sample in 0..matrix.rows() {
            stop.check()?;
            per_sample::apply(step, sample, matrix.row_mut(sample))?;
        }
        Ok(Self::of(Source::Copied(matrix), self.original_genes()))
    }
}

impl Samples for Prepared<'_> {
    fn sample_count(&self) -> usize {
        self.source().sample_count()
    }

    fn gene_count(&self) -> usize {
        self.kept.as_ref().map_or(self.source().gene_count(), Vec::len)
    }

    fn read(&self, sample: usize, first_gene: usize, out: &mut [f64]) {
        match self.small_copy() {
            Some(copy) => copy.read(sample, first_gene, out),
            None => self.compute(sample, first_gene, out),
        }
    }

    fn gather(&self, sample: usize, genes: &[usize], out: &mut [f64]) {
        if let Some(copy) = self.small_copy() {
            return copy.gather(sample, genes, out);
        }
        match &self.kept {
            Some(kept) => self.source().gather(sample, &pick(kept, genes), out),
            None => self.source().gather(sample, genes, out),
        }
        operate(&self.operations, sample, genes, out);
    }

    fn to_matrix(&self) -> Matrix {
        self.computed()
    }

    fn summary(&self, sample: usize) -> Option<&RowSummary> {
        self.source().summary(sample).filter(|_| self.operations.is_empty() && self.kept.is_none())
    }

    fn lazy_rows(&self) -> Option<LazyRows<'_>> {
        if let Some(copy) = self.copy.get() {
            return copy.lazy_rows();
        }
        let source = self.source().lazy_rows().filter(LazyRows::is_plain);
        defer(&self.operations, source.filter(|_| self.kept.is_none())?)
    }
}

impl fmt::Debug for Prepared<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Prepared({} × {})", self.sample_count(), self.gene_count())
    }
}

fn pick<T: Copy>(items: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| items[index]).collect()
}
