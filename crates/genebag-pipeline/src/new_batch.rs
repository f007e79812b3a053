//! The calls for a test batch that has no training sample, such as a site that is left out.
//!
//! Standardising a batch by its own means puts the threshold in its middle, whatever share of it is
//! positive. So the threshold is found again from the batch's scores, as for an adapted model.

use genebag_bagging::Rule;
use genebag_core::{Labels, Matrix};
use genebag_metrics::Sigmoid;

use crate::folds::Fold;
use crate::mixture::{Share, cut};
use crate::scores::{EnsembleScores, MemberScores, Thresholds};
use crate::{Error, Method, Predictions};

/// One such batch, and its scores as the bags come in.
pub(crate) struct NewBatch {
    /// Its places among the test samples.
    pub(crate) samples: Vec<usize>,
    training_share: f64,
    /// Votes can be counted only once the threshold is known, so every member's scores wait.
    scores: Vec<MemberScores>,
}

impl NewBatch {
    /// Beyond two classes there is no threshold to move.
    pub(crate) fn all_in(fold: &Fold<'_>, method: &Method) -> Result<Vec<Self>, Error> {
        let labels: &Labels = &fold.train.labels;
        if !method.adjusts_batch() || labels.class_count() != 2 {
            return Ok(Vec::new());
        }
        let training_share = labels.class_sizes()[1] as f64 / labels.len() as f64;
        let batch = |samples| Self { samples, training_share, scores: Vec::new() };
        Ok(fold.new_batches()?.into_iter().map(batch).collect())
    }

    /// Keeps its own part of all test samples' scores.
    pub(crate) fn add(&mut self, scores: &MemberScores) {
        let all = &scores.0[0];
        let own = |row: usize, member| all[(self.samples[row], member)];
        let own = Matrix::from_fn(self.samples.len(), all.columns(), own);
        self.scores.push(MemberScores(vec![own]));
    }

    /// Replaces its samples' predictions by each rule. `sigmoids` has one for each, or none.
    pub(crate) fn call_again(
        self,
        rules: &[Rule],
        sigmoids: &[Sigmoid],
        predictions: &mut [Predictions],
    ) -> Result<(), Error> {
        let Some(thresholds) = self.thresholds() else { return Ok(()) };
        let mut moved = EnsembleScores::default();
        for mut scores in self.scores {
            scores.subtract(&[thresholds]);
            moved.add(&scores, &[]);
        }
        for (place, mut own) in moved.predictions(rules).into_iter().enumerate() {
            if let Some(sigmoid) = sigmoids.get(place) {
                own.calibrate(Sigmoid::new(sigmoid.slope(), 0.0)?);
            }
            predictions[place].replace(&self.samples, &own);
        }
        Ok(())
    }

    /// `None` if the scores do not vary.
    fn thresholds(&self) -> Option<Thresholds> {
        let mut ensemble = EnsembleScores::default();
        self.scores.iter().for_each(|scores| ensemble.add(scores, &[]));
        let threshold = |rule| {
            let share = Share::Near(self.training_share);
            Some(cut(ensemble.by_rule(rule).scores().as_slice(), share)?.threshold)
        };
        Some(Thresholds { single: threshold(Rule::Single)?, bagged: threshold(Rule::Avg)? })
    }
}
