//! One data set of a plan.

use std::collections::BTreeMap;

use genebag_audit::Finding;
use genebag_cohort::{Column, Provenance};
use genebag_core::{Labels, Note};
use genebag_cv::Split;
use genebag_pipeline::{
    DecisionSettings, Input, Method, MethodOutcome, Pipeline, calibrated_prevalences,
};
use genebag_prep::Prep;

use super::{LearningCurve, Validation};
use crate::{Batch, Key, Participants, ProfileSettings};

/// One data set, ready to be split.
#[derive(Debug)]
pub(crate) struct Profile {
    /// With the name, the positive class, the prep steps and the scheme filled in.
    pub(crate) settings: ProfileSettings,
    /// All steps. `input` has those that are left for each split.
    pub(crate) prep: Prep,
    pub(crate) input: Input,
    /// By gene id.
    pub(crate) gene_symbols: BTreeMap<String, String>,
    pub(crate) class_names: Vec<String>,
    pub(crate) labels: Labels,
    /// The column of groups, which the settings do not name where a pattern makes it.
    pub(crate) group: Option<String>,
    pub(crate) batch: Option<Batch>,
    pub(crate) subgroup_columns: Vec<Column>,
    /// Without the probes of its maps.
    pub(crate) provenance: Provenance,
    pub(crate) participants: Participants,
    pub(crate) pipeline: Pipeline,
    /// Whether each class's probability is stored and listed. Only a study that asks for
    /// probabilities has them, since shards of format 1 have no place for them.
    pub(crate) keeps_class_probabilities: bool,
    pub(crate) decision: DecisionSettings,
    pub(crate) validation: Validation,
    pub(crate) splits: Vec<Split>,
    pub(crate) learning_curve: Option<LearningCurve>,
    pub(crate) data_hash: String,
    /// With those of the findings.
    pub(crate) notes: Vec<Note>,
    pub(crate) findings: Vec<Finding>,
}

impl Profile {
    pub(crate) fn name(&self) -> &str {
        self.settings.name.as_deref().unwrap_or_default()
    }

    /// The study's own first, and then those that covariates add.
    pub(crate) fn methods(&self) -> &[Method] {
        self.pipeline.reported()
    }

    /// The leading results of `clinical` and of the first `METHOD+clinical`, if there are covariates.
    pub(crate) fn clinical_keys(&self) -> Option<(Key, Key)> {
        match &self.methods()[self.pipeline.methods().len()..] {
            [clinical, combined, ..] => Some((Key::leading(clinical), Key::leading(combined))),
            _ => None,
        }
    }

    pub(crate) fn symbol(&self, gene: usize) -> Option<&str> {
        self.gene_symbols.get(&self.input.gene_ids[gene]).map(String::as_str)
    }

    /// Applies the prevalence and the minimum probability to a split's stored outcomes.
    pub(crate) fn decide(&self, outcomes: &mut [MethodOutcome], split: &Split) {
        if self.decision == DecisionSettings::default() {
            return;
        }
        for (outcome, method) in outcomes.iter_mut().zip(self.methods()) {
            let centred = self.batch.as_ref().filter(|_| method.centres_new_batches());
            let earlier =
                calibrated_prevalences(&self.labels, split, centred.map(|it| &*it.values));
            for predictions in outcome.gene_sets.iter_mut().flat_map(|set| &mut set.rules) {
                predictions.decide(self.decision, &earlier);
            }
        }
    }

    /// The split that trains and tests on all samples.
    pub(crate) fn everyone(&self) -> Split {
        Split::new(0, (0..self.labels.len()).collect(), (0..self.labels.len()).collect())
    }
}
