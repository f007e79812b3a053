//! A model's calls for new samples.

use genebag_core::{Dataset, Matrix, Note, Samples, Stop};

use super::abstentions::Abstentions;
use super::alignment::Alignment;
use super::batches::{BatchSamples, prepare_in_batches};
use super::direction::reversal_warning;
use super::fitted::Model;
use super::panel_shift::Panel;
use crate::folds::GeneView;
use crate::learner::{Classifier, PairLists};
use crate::references::missing_values_warning;
use crate::scores::{EnsembleScores, MemberScores};
use crate::{Error, Predictions};

impl Model {
    /// Calls new samples, matching genes by id. The notes warn of a cohort unlike the training data.
    ///
    /// # Errors
    /// If a gene that the model needs is absent, or a value does not suit a prep step. A model of
    /// pairs needs only one whole pair for each class, and the others abstain. A model that was
    /// trained with `adjust_batch` needs each sample's batch, which `predict_cohort` in
    /// genebag-study takes. The same holds for a model's [covariates](Self::covariates), and for
    /// the groups of one that was trained with `paired`.
    pub fn predict(&self, data: &Dataset) -> Result<(Predictions, Vec<Note>), Error> {
        self.check_needs_no_covariates()?;
        self.predict_aligned(data, false, &[], &[])
    }

    /// As [`Self::predict`], but an absent gene takes its training mean, and a warning says so.
    ///
    /// # Errors
    /// If every gene that the model selected is absent, or a value does not suit a prep step.
    pub fn predict_filling(&self, data: &Dataset) -> Result<(Predictions, Vec<Note>), Error> {
        self.check_needs_no_covariates()?;
        self.predict_aligned(data, true, &[], &[])
    }

    fn check_needs_no_covariates(&self) -> Result<(), Error> {
        let Some(regression) = &self.clinical else { return Ok(()) };
        Err(Error::Setting(format!(
            "the model was trained with --covariates, so it needs {}; call `predict_cohort` with \
             those columns",
            regression.columns_in_words()
        )))
    }

    pub(super) fn predict_aligned(
        &self,
        data: &Dataset,
        fill: bool,
        batches: &[BatchSamples<'_>],
        groups: &[usize],
    ) -> Result<(Predictions, Vec<Note>), Error> {
        self.check_has_groups(groups, data)?;
        if self.batches.is_some() && batches.is_empty() {
            return Err(Error::setting(
                "the model was trained with --adjust-batch, so it needs each sample's batch; call \
                 `predict_cohort` with that column, or adapt the model to a new batch",
            ));
        }
        let (data, conformed) = self.conform(data, fill)?;
        let mut aligned = Alignment::new(&self.gene_ids, &data).without(self.dropped_genes());
        let mut notes = match &self.classifier {
            Classifier::Pairs(lists) => self.check_for_pairs(lists, &aligned, data.sample_ids())?,
            _ => self.check_and_fill(&mut aligned, data.sample_ids(), fill, batches)?,
        };
        let scores = match batches {
            [] => self.score(&aligned, groups),
            _ => prepare_in_batches(batches, &self.prep, &aligned, &self.selected)
                .and_then(|features| self.score_features(features)),
        };
        let scores = scores.map_err(|error| error.with_ids(data.sample_ids(), &self.gene_ids))?;
        let (predictions, ties) = self.call(scores);
        notes.extend(ties);
        Ok((predictions, [conformed, notes].concat()))
    }

    fn check_and_fill(
        &self,
        aligned: &mut Alignment<'_>,
        sample_ids: &[String],
        fill: bool,
        batches: &[BatchSamples<'_>],
    ) -> Result<Vec<Note>, Error> {
        let (selected, normalising) = (self.used_genes(), self.normalising_genes());
        let references = self.prep.reference_genes();
        aligned.check_references(&references, fill)?;
        let mut notes = aligned.check(&selected, &normalising, fill)?;
        notes.extend(missing_values_warning(aligned, &references, sample_ids, &self.gene_ids));
        notes.extend(aligned.missing_values_warning(&selected));
        let class_sizes = &self.record.class_sizes;
        let panel = Panel { used: &selected, references: &references, class_sizes };
        let is_panel = !self.needs_all_genes() && panel.needs_own_check(aligned);
        if !batches.is_empty() {
            let all = aligned.gene_count();
            let allowance =
                panel.allowance((0..all).filter(|&gene| aligned.has(gene)).count(), all);
            for batch in batches {
                notes.extend(batch.warnings(&self.prep, aligned, sample_ids, allowance)?);
            }
        } else if is_panel {
            notes.extend(panel.warnings(&self.shift, aligned, sample_ids)?);
        } else {
            notes.extend(self.shift.warnings(aligned, sample_ids)?);
        }
        // The prep imputes only after a sample is normalised, and which genes it has would sway that.
        if fill && self.needs_all_genes() {
            aligned.fill(self.shift.typical_sample().without(self.dropped_genes()));
        }
        Ok(notes)
    }

    /// Pairs need no filling, and a shift or another scale is no reason to distrust them.
    fn check_for_pairs(
        &self,
        lists: &[PairLists],
        aligned: &Alignment<'_>,
        sample_ids: &[String],
    ) -> Result<Vec<Note>, Error> {
        let selected = self.selected_genes();
        let abstentions = Abstentions::new(lists, &selected, aligned);
        let mut notes = aligned.notes_around(abstentions.absent_genes(&selected)?, &selected);
        notes.extend(abstentions.missing_values(sample_ids));
        notes.extend(reversal_warning(&self.shift, aligned, sample_ids));
        Ok(notes)
    }

    /// The predictions, and a warning if some are ties.
    fn call(&self, mut members: MemberScores) -> (Predictions, Option<Note>) {
        let mut ensemble = EnsembleScores::default();
        ensemble.add(&members, &self.thresholds);
        let mut predictions = ensemble.by_rule(self.rule);
        members.subtract(&self.thresholds);
        predictions.set_agreements(members.agreements(predictions.calls()));
        if let Some(sigmoid) = self.sigmoid {
            predictions.calibrate(sigmoid);
        }
        let is_of_pairs = matches!(self.classifier, Classifier::Pairs(_));
        (predictions, ensemble.tie_count(self.rule).note("", is_of_pairs))
    }

    /// A paired model needs a group for each sample, and any other none.
    pub(super) fn check_has_groups(&self, groups: &[usize], data: &Dataset) -> Result<(), Error> {
        let needed = self.provenance.paired_by.as_ref().map_or(0, |_| data.sample_ids().len());
        if groups.is_empty() && needed > 0 {
            return Err(Error::setting(
                "the model was trained with --paired, so it needs each sample's group; call \
                 `predict_cohort` with that column, or give `Adapting` the `paired_groups`",
            ));
        }
        Ok(genebag_core::Error::check_size("groups", needed, groups.len())?)
    }

    /// `groups` is empty unless the model is paired.
    pub(super) fn score(
        &self,
        samples: &dyn Samples,
        groups: &[usize],
    ) -> Result<MemberScores, Error> {
        let prepared = self.prep.apply_in_groups(samples, groups, &Stop::new())?;
        self.score_features(GeneView::new(&prepared, Some(&self.selected)).to_matrix())
    }

    /// From the prepared values of the selected genes.
    fn score_features(&self, mut features: Matrix) -> Result<MemberScores, Error> {
        for stage in &self.stages {
            features = stage.apply(&features, &Stop::new())?;
        }
        self.classifier.score(&features).map(MemberScores)
    }
}
