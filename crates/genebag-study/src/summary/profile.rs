//! Adding up one profile's units.

use genebag_core::Labels;
use genebag_cv::Split;
use genebag_metrics::Mean;
use genebag_pipeline::Predictions;
use rayon::prelude::*;

use super::comparisons::Pairing;
use super::gene_sets::GeneSets;
use super::measures::{SplitMeasures, each_result, keys};
use super::rows::Extras;
use super::scorecard::Scorecard;
use super::sizes::delong_interval;
use crate::plan::{Profile, Unit};
use crate::store::{FinishedSplit, Journals};
use crate::{Error, Key};

/// All that is kept of one profile while its splits stream past.
pub(super) struct Summary<'a> {
    pub(super) profile: &'a Profile,
    journals: &'a Journals,
    pub(super) keys: Vec<Key>,
    pub(super) scorecard: Scorecard<'a>,
    /// For each result.
    pub(super) extras: Vec<Extras>,
    pub(super) pairing: Pairing<'a>,
    pub(super) gene_sets: GeneSets<'a>,
    /// The headline result, and its predictions in each split.
    pub(super) leading: usize,
    pub(super) leading_predictions: Vec<Predictions>,
}

impl<'a> Summary<'a> {
    pub(super) fn new(profile: &'a Profile, journals: &'a Journals) -> Self {
        let keys = keys(profile.methods());
        let scorecard = Scorecard::new(
            profile.methods(),
            &profile.validation,
            &profile.labels,
            &profile.splits,
        );
        let leading = Key::leading(&profile.methods()[0]);
        let mut extras = Extras::default();
        if profile.validation.is_bootstrap() {
            extras.left_out = vec![Mean::default(); profile.labels.len()];
        }
        Self {
            profile,
            journals,
            pairing: Pairing::new(profile, keys.len(), scorecard.leaves_one_out),
            scorecard,
            extras: vec![extras; keys.len()],
            gene_sets: GeneSets::new(profile),
            leading: keys.iter().position(|key| *key == leading).unwrap_or(0),
            leading_predictions: Vec::new(),
            keys,
        }
    }

    /// Measures the splits in parallel, and adds them up in order.
    pub(super) fn add_splits(&mut self, splits: &[FinishedSplit]) -> Result<(), Error> {
        let profile = self.profile;
        let measure = |it: &FinishedSplit| {
            SplitMeasures::all(&it.outcomes, &profile.labels, &profile.splits[it.number])
        };
        let measures: Vec<Vec<SplitMeasures>> = splits.par_iter().map(measure).collect();
        for (split, measures) in splits.iter().zip(&measures) {
            self.add_split(split, measures)?;
        }
        Ok(())
    }

    fn add_split(
        &mut self,
        finished: &FinishedSplit,
        measures: &[SplitMeasures],
    ) -> Result<(), Error> {
        let FinishedSplit { unit, number, outcomes } = finished;
        let split = &self.profile.splits[*number];
        self.scorecard.add(outcomes, measures);
        self.pairing.add(outcomes, measures);
        self.gene_sets.add(outcomes).ok_or_else(|| self.journals.damaged(*unit))?;
        self.leading_predictions.extend(each_result(outcomes).nth(self.leading).cloned());
        for (index, result) in each_result(outcomes).enumerate() {
            let extras = &mut self.extras[index];
            if self.profile.validation.sites().is_some() {
                extras.sites.push(measures[index].confusion.clone());
            } else if self.profile.splits.len() == 1 {
                let scores = result.scores().as_slice();
                extras.delong = delong_interval(&self.profile.labels, split.test(), scores);
            }
            add_samples(extras, result, split, &self.profile.labels);
        }
        Ok(())
    }

    pub(super) fn add_resubstitution(&mut self, unit: Unit) -> Result<(), Error> {
        let everyone = self.profile.everyone();
        let outcomes = self.journals.outcomes(unit, self.profile, &everyone)?;
        let measures = SplitMeasures::all(&outcomes, &self.profile.labels, &everyone);
        for (extras, measures) in self.extras.iter_mut().zip(measures) {
            extras.resubstitution = Some(measures.confusion);
        }
        Ok(())
    }

    pub(super) fn add_permutation(&mut self, unit: Unit) -> Result<(), Error> {
        let record = self.journals.permutation(unit)?;
        if record.len() != self.keys.len() {
            return Err(self.journals.damaged(unit));
        }
        for (extras, means) in self.extras.iter_mut().zip(record) {
            for (values, mean) in extras.permuted.iter_mut().zip(means) {
                // An undefined MCC means that one class was always called, which is no correlation.
                values.push(mean.unwrap_or(0.0));
            }
        }
        Ok(())
    }
}

/// Adds what is gathered sample by sample.
fn add_samples(extras: &mut Extras, result: &Predictions, split: &Split, labels: &Labels) {
    for (at, &sample) in split.test().iter().enumerate() {
        let (truth, call) = (labels.classes()[sample], result.calls()[at]);
        if let Some(successes) = extras.left_out.get_mut(sample) {
            successes.add(f64::from(call == truth));
        }
        extras.probabilities.add(result, at, truth);
    }
}
