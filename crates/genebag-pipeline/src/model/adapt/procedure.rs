//! The steps of an adaptation, in order.

use genebag_audit::scale_of;
use genebag_cohort::{Annotations, GeneNaming, Roles, check_data};
use genebag_core::{Dataset, Note, Stop, check_memory};

use super::coverage::Coverage;
use super::new_cohort::NewCohort;
use super::steps::AdaptedPrep;
use super::threshold;
use crate::Error;
use crate::decision::check_prevalence;
use crate::hash::unlabelled_hash;
use crate::learner::Classifier;
use crate::model::adaptation::{Adaptation, Adapted};
use crate::model::alignment::Alignment;
use crate::model::direction::reversal;
use crate::model::fitted::Model;
use crate::model::shift::ShiftCheck;

/// How to adapt a [`Model`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Adapting {
    /// A name for the cohort, which the model records.
    pub cohort: String,
    /// The positive class's share of the cohort, above 0 and below 1. By default it is estimated.
    pub prevalence: Option<f64>,
    /// For a model that was trained with `paired`, what [`Model::paired_groups`] gives.
    pub paired_groups: Vec<usize>,
    /// How the cohort's genes were named, for the model to name later samples alike.
    #[doc(hidden)]
    pub namings: Vec<GeneNaming>,
}

impl Adapting {
    /// Refuses, before any data are read, what no cohort could suit.
    ///
    /// # Errors
    /// If the prevalence is no share.
    #[doc(hidden)]
    pub fn check(&self) -> Result<(), Error> {
        check_prevalence(self.prevalence)
    }
}

impl Model {
    /// A model for the laboratory or the platform that `data` come from. No label is read, so its
    /// calls on the same samples are still an external validation.
    ///
    /// It assumes that every class is present in `data`. The result is an ordinary model, whose call
    /// for one sample depends on no other. An adapted model is adapted afresh from what it learned
    /// in training. A model of pairs needs no adapting, and comes back unchanged with a note.
    ///
    /// # Errors
    /// With fewer than 10 samples, with genes that carry less than a fifth of the model's weight,
    /// with a prevalence that is no share, or if the values do not suit the model's prep.
    pub fn adapt(&self, data: &Dataset, settings: &Adapting) -> Result<(Self, Vec<Note>), Error> {
        settings.check()?;
        check_data(data, &Annotations::default(), &Roles::default()).map_err(Error::Cohort)?;
        self.check_has_groups(&settings.paired_groups, data)?;
        let need = self.adaptation_memory(data.sample_ids().len(), data.gene_ids().len());
        check_memory("adapting this model", 1, |_| need)?;
        if matches!(self.classifier, Classifier::Pairs(_)) {
            let (_, mut notes) = self.predict_aligned(data, false, &[], &[])?;
            let text = "a model of pairs needs no adapting, since it reads only the order of each \
                        sample's values. It stays as it is, and predicts this cohort as it is";
            notes.push(Note::info(text).with_kind("needs-no-adapting"));
            return Ok((self.clone(), notes));
        }

        // The cohort is a batch of its own, and its statistics replace those of the others.
        let mut model = Self { batches: None, ..self.clone() };
        if let Some(earlier) = model.adapted.take() {
            (model.prep, model.shift) = (earlier.trained_prep, earlier.trained_shift);
        }
        let mut notes = Vec::from_iter(model.record.adaptation.take().map(|earlier| {
            let text = format!("this replaces the model's adaptation to {earlier}");
            Note::info(text).with_kind("adapted-again")
        }));
        let (data, naming_notes) = self.name_genes(data, true)?;
        let data = &*data;
        notes.extend(naming_notes);
        let aligned = Alignment::new(&self.gene_ids, data);
        let cohort = NewCohort::new(&aligned, data.sample_ids(), &self.gene_ids)?;
        let references = model.prep.reference_genes();
        aligned.clone().without(&cohort.absent).check_references(&references, true)?;
        let coverage = Coverage::of(&model, &cohort);
        let coverage_note = coverage.check(&aligned)?;
        notes.extend(aligned.notes_around(Some(coverage_note), &model.selected_genes()));

        let with_ids = |error: Error| error.with_ids(cohort.data.sample_ids(), &self.gene_ids);
        let values = cohort.data.values();
        let groups = cohort.rows.iter().filter_map(|&row| settings.paired_groups.get(row).copied());
        let groups: Vec<usize> = groups.collect();
        let prep = AdaptedPrep::fit(&model, values, &groups, scale_of(data)).map_err(with_ids)?;
        notes.extend(prep.notes);
        if !prep.dropped_negate {
            notes.extend(reversal(&model.shift, &aligned, data.sample_ids()).map(reversal_warning));
        }
        let shift = ShiftCheck::fit(values, &Stop::new()).map_err(with_ids)?;
        model.adapted = Some(Adapted {
            dropped: cohort.absent.clone(),
            trained_prep: std::mem::replace(&mut model.prep, prep.fitted),
            trained_shift: std::mem::replace(&mut model.shift, shift),
        });
        notes.extend(
            threshold::place(&mut model, values, &groups, settings.prevalence).map_err(with_ids)?,
        );

        let mut provenance = self.provenance.clone();
        provenance.namings.splice(..0, settings.namings.iter().cloned());
        model.remember(provenance);
        model.record.adaptation = Some(Adaptation {
            cohort: settings.cohort.clone(),
            samples: values.rows(),
            log_steps: prep.log_steps,
            weight_kept: coverage.weight_kept,
            prevalence: settings.prevalence.filter(|_| self.class_names.len() == 2),
            data_sha256: unlabelled_hash(&cohort.data),
        });
        Ok((model, notes))
    }

    /// What the model was adapted to, if it was.
    pub fn adaptation(&self) -> Option<&Adaptation> {
        self.record.adaptation.as_ref()
    }
}

fn reversal_warning(finding: String) -> Note {
    Note::warning(format!(
        "{finding}. Adapting does not mend that, and every call is reversed. If one data set holds \
         qPCR cycles, reverse the sign of the new values and adapt again"
    ))
    .with_kind("reversed-values")
}
