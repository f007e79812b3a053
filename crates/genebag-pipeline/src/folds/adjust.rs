//! Standardising each gene within each batch. It takes the place of the first `gene-z`, or else
//! comes after the last step.
//!
//! This is the one stage that may learn from test values: a batch with no training sample is
//! standardised by its own. What it learns from them is applied to that batch alone.

use genebag_core::{Matrix, Samples};
use genebag_prep::{FittedPrep, FittedStep};

use super::prepare::{Fold, FoldValues};
use crate::Error;
use crate::batches::{Batch, Moments, NO_BATCH, PooledDeviations, Scaling, by_batch};
use crate::learner::PrepStage;

/// Both sides of a fold, standardised within their batches.
pub(super) struct Adjusted {
    train: Matrix,
    test: Matrix,
    /// The steps that led here. The last standardises all training samples as one, and is what a
    /// batch's own scaling replaces.
    earlier: Vec<FittedStep>,
    later: Vec<FittedStep>,
}

/// What a training set says about one of its batches.
#[derive(Clone, Debug)]
pub(crate) struct TrainingBatch {
    pub(crate) name: String,
    /// Its distinct training samples.
    pub(crate) size: usize,
    /// For samples that are not among those.
    pub(crate) scaling: Scaling,
}

impl Fold<'_> {
    /// The test samples of each batch that is standardised by its own values.
    pub(crate) fn new_batches(&self) -> Result<Vec<Vec<usize>>, Error> {
        Ok(self
            .batches()?
            .into_iter()
            .filter(Batch::stands_alone)
            .map(|batch| batch.test)
            .collect())
    }

    /// What a model needs for further samples of the training batches.
    pub(crate) fn training_batches(&self) -> Result<Vec<TrainingBatch>, Error> {
        let mut batches = Vec::new();
        self.adjust(|batch| batches.push(batch))?;
        batches.sort_by_cached_key(|batch| batch.name.to_lowercase());
        Ok(batches)
    }

    /// Shows `visit` each batch that has training samples.
    pub(super) fn adjust(&self, visit: impl FnMut(TrainingBatch)) -> Result<Adjusted, Error> {
        let (mut earlier, gene_z, later) = around_gene_z(self.prepared.steps.steps());
        let leading = FittedPrep::new(self.train.gene_count(), earlier.clone())?;
        let mut train = self.train.samples.copy_through(&leading, self.train.stop)?;
        let mut test = self.test.copy_through(&leading, self.train.stop)?;
        let overall = gene_z
            .unwrap_or_else(|| Moments::of(&train, &Vec::from_iter(0..train.rows())).own_scaling());

        let (known, new): (Vec<_>, Vec<_>) =
            self.batches()?.into_iter().partition(|batch| !batch.train.is_empty());
        self.adjust_known(&known, &mut train, &mut test, visit)?;
        for batch in &new {
            self.train.stop.check()?;
            let own = batch.stands_alone().then(|| Moments::of(&test, &batch.test).own_scaling());
            own.as_ref().unwrap_or(&overall).apply(&mut test, &batch.test);
        }
        earlier.push(overall.step());
        Ok(Adjusted { train, test, earlier, later })
    }

    /// A batch's moments are computed twice, so that only one batch's are held at a time.
    fn adjust_known(
        &self,
        batches: &[Batch<'_>],
        train: &mut Matrix,
        test: &mut Matrix,
        mut visit: impl FnMut(TrainingBatch),
    ) -> Result<(), Error> {
        // A sample that a bootstrap draws twice makes its batch's mean no surer.
        let distinct = |batch: &Batch<'_>| self.train.samples.distinct(&batch.train);
        let mut pooled = PooledDeviations::new(train.columns());
        for batch in batches {
            self.train.stop.check()?;
            pooled.add(&Moments::of(train, &distinct(batch)));
        }
        for batch in batches {
            self.train.stop.check()?;
            let samples = distinct(batch);
            let moments = Moments::of(train, &samples);
            let training = moments.training_scaling(&pooled);
            let scaling = moments.test_scaling(&training);
            training.apply(train, &batch.train);
            scaling.apply(test, &batch.test);
            visit(TrainingBatch { name: batch.name.into(), size: samples.len(), scaling });
        }
        Ok(())
    }

    fn batches(&self) -> Result<Vec<Batch<'_>>, Error> {
        match (&self.train.samples.columns.batch, &self.test.columns.batch) {
            (Some(train), Some(test)) => Ok(by_batch(train, test)),
            _ => Err(Error::setting(NO_BATCH)),
        }
    }

    /// The adjusted values as a learner reads them.
    pub(super) fn adjusted_values<'b>(
        &self,
        adjusted: &'b Adjusted,
        stage: PrepStage,
    ) -> Result<FoldValues<'b>, Error> {
        let later = if stage == PrepStage::Prepared { &adjusted.later[..] } else { &[] };
        let steps = FittedPrep::new(self.train.gene_count(), [&adjusted.earlier, later].concat())?;
        let later = FittedPrep::new(adjusted.train.gene_count(), later.to_vec())?;
        let (train, test, stop) = (&self.train.samples, self.test, self.train.stop);
        Ok(FoldValues {
            kept: steps.genes(),
            steps,
            train: later.apply_until(&adjusted.train, stop).map_err(|error| train.locate(error))?,
            test: later.apply_until(&adjusted.test, stop).map_err(|error| test.locate(error))?,
        })
    }
}

/// The steps before the first `gene-z`, what that learned, and the steps after it. A prep without
/// one ends by filling in missing values, which is left to the batches.
pub(crate) fn around_gene_z(
    steps: &[FittedStep],
) -> (Vec<FittedStep>, Option<Scaling>, Vec<FittedStep>) {
    match steps.iter().position(FittedStep::holds_means) {
        Some(at) => (steps[..at].to_vec(), Scaling::of_step(&steps[at]), steps[at + 1..].to_vec()),
        None => (steps.to_vec(), None, Vec::new()),
    }
}
