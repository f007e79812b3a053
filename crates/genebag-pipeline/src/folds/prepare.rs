//! The prep steps of a fold, which are learned from its training samples.

use genebag_core::Samples;
use genebag_prep::{FittedPrep, Operations, Prep, Prepared};

use super::samples::{SampleSet, TrainingSet};
use crate::Error;
use crate::learner::PrepStage;

/// A training set and a test set, both preprocessed as the training set dictates.
pub(crate) struct Fold<'a> {
    pub(crate) train: &'a TrainingSet<'a>,
    pub(super) test: &'a SampleSet<'a>,
    pub(super) prepared: FoldValues<'a>,
}

/// The values of both sides, at one stage of the prep.
pub(super) struct FoldValues<'a> {
    /// The steps that led here.
    pub(super) steps: FittedPrep,
    /// For each gene that is left, its column in the cohort.
    pub(super) kept: Vec<usize>,
    pub(super) train: Prepared<'a>,
    pub(super) test: Prepared<'a>,
}

/// All that the prep has measured of a split's samples.
pub(crate) struct KnownPrep {
    steps: FittedPrep,
    train: Operations,
    test: Operations,
}

impl<'a> Fold<'a> {
    pub(crate) fn prepare(
        train: &'a TrainingSet<'a>,
        test: &'a SampleSet<'a>,
        prep: &Prep,
    ) -> Result<Self, Error> {
        let (samples, stop) = (&train.samples, train.stop);
        stop.check()?;
        if !samples.is_prepared {
            return Ok(Self { train, test, prepared: FoldValues::of_ranks(samples, test)? });
        }
        let (steps, values) = prep
            .fit_in_groups(&samples.values, &samples.values.paired_groups(), stop)
            .map_err(|error| samples.locate(error))?;
        let test_values = test.through(&steps, stop)?;
        let prepared = FoldValues { kept: steps.genes(), steps, train: values, test: test_values };
        Ok(Self { train, test, prepared })
    }

    /// As [`Self::prepare`], with what that found for the same samples before.
    pub(crate) fn prepare_again(
        train: &'a TrainingSet<'a>,
        test: &'a SampleSet<'a>,
        known: KnownPrep,
    ) -> Result<Self, Error> {
        train.stop.check()?;
        let prepared = FoldValues {
            kept: known.steps.genes(),
            steps: known.steps,
            train: Prepared::again(&train.samples.values, known.train),
            test: Prepared::again(&test.values, known.test),
        };
        Ok(Self { train, test, prepared })
    }

    /// Unless no method reads the prep, or it holds a copy of the values.
    pub(crate) fn known_prep(&self) -> Option<KnownPrep> {
        let FoldValues { steps, train, test, .. } = &self.prepared;
        let (train, test) = (train.operations()?, test.operations()?);
        self.train.samples.is_prepared.then(|| KnownPrep { steps: steps.clone(), train, test })
    }

    /// The values for a learner that reads them before the end of the prep.
    pub(super) fn earlier_values(&self, stage: PrepStage) -> Result<Option<FoldValues<'a>>, Error> {
        let (train, test, stop) = (&self.train.samples, self.test, self.train.stop);
        let steps = match stage {
            PrepStage::Ranks if train.is_prepared => {
                return FoldValues::of_ranks(train, test).map(Some);
            }
            PrepStage::Ranks | PrepStage::Prepared => return Ok(None),
            PrepStage::BeforeGeneZ => self.prepared.steps.before_gene_z(),
        };
        let steps = FittedPrep::new(train.values.gene_count(), steps)?;
        Ok(Some(FoldValues {
            kept: steps.genes(),
            train: train.through(&steps, stop)?,
            test: test.through(&steps, stop)?,
            steps,
        }))
    }
}

impl<'a> FoldValues<'a> {
    fn of_ranks(train: &'a SampleSet<'a>, test: &'a SampleSet<'a>) -> Result<Self, Error> {
        let steps = FittedPrep::new(train.ranks.gene_count(), Vec::new())?;
        let (train, test) = (steps.apply(&train.ranks)?, steps.apply(&test.ranks)?);
        Ok(Self { kept: steps.genes(), steps, train, test })
    }
}
