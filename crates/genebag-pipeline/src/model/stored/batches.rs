//! A model's batches, to format 2 and back.

use super::format2::{Batch, Batches};
use crate::batches::Scaling;
use crate::folds::TrainingBatch;
use crate::model::batches::KnownBatches;

pub(super) fn save(known: &KnownBatches) -> Batches {
    let batch = |TrainingBatch { name, size, scaling }: &TrainingBatch| Batch {
        name: name.clone(),
        samples: *size,
        means: scaling.means.to_vec(),
        factors: scaling.factors.to_vec(),
    };
    Batches { column: known.column.clone(), known: known.batches.iter().map(batch).collect() }
}

pub(super) fn load(stored: Batches) -> KnownBatches {
    let batch = |Batch { name, samples, means, factors }| {
        let scaling = Scaling { means: means.into(), factors: factors.into() };
        TrainingBatch { name, size: samples, scaling }
    };
    KnownBatches { column: stored.column, batches: stored.known.into_iter().map(batch).collect() }
}
