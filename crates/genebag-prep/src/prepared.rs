use std::fmt;
use std::sync::Arc;

use genebag_core::{Matrix, Samples, Stop, vectorised};
use rayon::prelude::*;

use crate::per_sample::{self, Rescaling};
use crate::{Error, FittedStep};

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
}

enum Source<'a> {
    Borrowed(&'a dyn Samples),
    Copied(Matrix),
}

/// A step reduced to arithmetic on single values.
enum Operation {
    Value(FittedStep),
    Sample(Vec<Rescaling>),
    GeneZ { means: Arc<[f64]>, factors: Arc<[f64]> },
    Impute(Arc<[f64]>),
}

impl<'a> Prepared<'a> {
    pub(crate) fn new(samples: &'a dyn Samples) -> Self {
        let source = match samples.sample_count() * samples.gene_count() {
            ..=COPIED_VALUES => Source::Copied(samples.to_matrix()),
            _ => Source::Borrowed(samples),
        };
        Self { source, kept: None, origin: None, operations: Vec::new() }
    }

    pub(crate) fn then(mut self, step: &FittedStep, stop: &Stop) -> Result<Self, Error> {
        let operation = match step {
            FittedStep::Keep(genes) => return Ok(self.keep(genes)),
            FittedStep::Rank | FittedStep::Quantile(_) => return self.copy_through(step, stop),
            FittedStep::Clip { .. } | FittedStep::Negate => Operation::Value(step.clone()),
            FittedStep::Log2 | FittedStep::Log10 => {
                self.each_sample(per_sample::check_positive)?;
                Operation::Value(step.clone())
            }
            FittedStep::LogCpm => {
                let rescalings = self.each_sample(Rescaling::per_million_plus_one)?;
                self.operations.push(Operation::Sample(rescalings));
                Operation::Value(FittedStep::Log2)
            }
            FittedStep::SampleZ => {
                Operation::Sample(self.each_sample(|_, row| Rescaling::standardising(row))?)
            }
            FittedStep::GeneZ { means, factors } => {
                Operation::GeneZ { means: means.clone(), factors: factors.clone() }
            }
            FittedStep::Impute(means) => Operation::Impute(means.clone()),
        };
        self.operations.push(operation);
        if let (Source::Copied(matrix), None) = (&mut self.source, &self.kept) {
            for sample in 0..matrix.rows() {
                operate(&self.operations, sample, Onward(0), matrix.row_mut(sample));
            }
            self.operations.clear();
        }
        Ok(self)
    }

    fn source(&self) -> &dyn Samples {
        match &self.source {
            Source::Borrowed(samples) => *samples,
            Source::Copied(matrix) => matrix,
        }
    }

    /// The caller's index of each gene, where the two differ.
    fn original_genes(&self) -> Option<Vec<usize>> {
        match (&self.origin, &self.kept) {
            (Some(origin), Some(kept)) => Some(pick(origin, kept)),
            (origin, kept) => origin.clone().or_else(|| kept.clone()),
        }
    }

    fn each_sample<T: Send>(
        &self,
        work: impl Fn(usize, &[f64]) -> Result<T, Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let genes = self.gene_count();
        let samples =
            (0..self.sample_count()).into_par_iter().with_min_len(TASK_VALUES / genes.max(1));
        let results = samples.map_init(
            || vec![0.0; genes],
            |row, sample| {
                self.read(sample, 0, row);
                work(sample, row)
            },
        );
        // In order, so that the error is the first sample's on any number of threads.
        results
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<_, _>>()
            .map_err(|error| error.among_genes(self.original_genes().as_deref()))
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
        let origin = self.original_genes();
        Ok(Self { source: Source::Copied(matrix), kept: None, origin, operations: Vec::new() })
    }
}

/// Runs the operations on one sample's values of some genes.
fn operate(operations: &[Operation], sample: usize, genes: impl Genes, values: &mut [f64]) {
    for operation in operations {
        vectorised(
            #[inline(always)]
            || match operation {
                Operation::Value(step) => per_sample::map_values(step, values),
                Operation::Sample(rescalings) => rescalings[sample].apply(values),
                Operation::GeneZ { means, factors } => {
                    let statistics = genes.of(means).zip(genes.of(factors));
                    for (value, (mean, factor)) in values.iter_mut().zip(statistics) {
                        *value = if value.is_nan() { 0.0 } else { (*value - mean) * factor };
                    }
                }
                Operation::Impute(means) => {
                    for (value, mean) in values.iter_mut().zip(genes.of(means)) {
                        *value = if value.is_nan() { mean } else { *value };
                    }
                }
            },
        );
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
        match &self.kept {
            Some(kept) => self.source().gather(sample, &kept[first_gene..][..out.len()], out),
            None => self.source().read(sample, first_gene, out),
        }
        operate(&self.operations, sample, Onward(first_gene), out);
    }

    fn gather(&self, sample: usize, genes: &[usize], out: &mut [f64]) {
        match &self.kept {
            Some(kept) => self.source().gather(sample, &pick(kept, genes), out),
            None => self.source().gather(sample, genes, out),
        }
        operate(&self.operations, sample, genes, out);
    }
}

impl fmt::Debug for Prepared<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Prepared({} × {})", self.sample_count(), self.gene_count())
    }
}

/// Consecutive or listed genes, as two types so that the consecutive case vectorises.
trait Genes: Copy {
    fn of(self, per_gene: &[f64]) -> impl Iterator<Item = f64>;
}

#[derive(Clone, Copy)]
struct Onward(usize);

impl Genes for Onward {
    fn of(self, per_gene: &[f64]) -> impl Iterator<Item = f64> {
        per_gene[self.0..].iter().copied()
    }
}

impl Genes for &[usize] {
    fn of(self, per_gene: &[f64]) -> impl Iterator<Item = f64> {
        self.iter().map(|&gene| per_gene[gene])
    }
}

fn pick<T: Copy>(items: &[T], indices: &[usize]) -> Vec<T> {
    indices.iter().map(|&index| items[index]).collect()
}
