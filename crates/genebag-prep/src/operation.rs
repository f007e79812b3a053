//! The arithmetic that fitted steps do on values as these are read.

use std::sync::Arc;

use genebag_core::{LazyRows, PerGene, Rescaling, vectorised};

use crate::{FittedStep, per_sample};

/// A step reduced to arithmetic on single values.
#[derive(Clone, Debug)]
pub(crate) enum Operation {
    Value(FittedStep),
    Sample(Vec<Rescaling>),
    GeneZ { means: Arc<[f64]>, factors: Arc<[f64]> },
    Impute(Arc<[f64]>),
}

/// What fitted steps came to on particular samples, which spares measuring those again.
#[derive(Clone, Debug)]
pub struct Operations(pub(crate) Vec<Operation>);

/// Runs the operations on one sample's values of some genes.
pub(crate) fn operate(
    operations: &[Operation],
    sample: usize,
    genes: impl Genes,
    values: &mut [f64],
) {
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

/// Plain rows with the operations left to their reader, if those are of the usual kinds and order.
pub(crate) fn defer<'a>(operations: &'a [Operation], plain: LazyRows<'a>) -> Option<LazyRows<'a>> {
    let (mut lazy, mut left) = (plain, operations);
    if let [Operation::Value(FittedStep::Clip { low, high }), rest @ ..] = left {
        (lazy.range, left) = (Some((*low, *high)), rest);
    }
    if let [Operation::Sample(rescalings), rest @ ..] = left {
        (lazy.per_sample, left) = (Some(&rescalings[..]), rest);
    }
    lazy.per_gene = match left {
        [] => None,
        [Operation::GeneZ { means, factors }] => Some(PerGene { means, factors: Some(factors) }),
        [Operation::Impute(means)] => Some(PerGene { means, factors: None }),
        _ => return None,
    };
    Some(lazy)
}

/// Consecutive or listed genes, as two types so that the consecutive case vectorises.
pub(crate) trait Genes: Copy {
    fn of(self, per_gene: &[f64]) -> impl Iterator<Item = f64>;
}

#[derive(Clone, Copy)]
pub(crate) struct Onward(pub(crate) usize);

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
