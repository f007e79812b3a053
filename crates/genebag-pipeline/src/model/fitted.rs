//! What a fitted model holds.

use std::collections::BTreeMap;

use genebag_bagging::Rule;
use genebag_cohort::Provenance;
use genebag_metrics::Sigmoid;
use genebag_prep::{FittedPrep, FittedStep};
use serde::{Deserialize, Serialize};

use super::adaptation::{Adaptation, Adapted};
use super::batches::KnownBatches;
use super::shift::ShiftCheck;
use crate::MethodSettings;
use crate::clinical::Regression;
use crate::learner::Classifier;
use crate::reduction::Stage;
use crate::scores::Thresholds;

/// Everything that one method learned from a training set.
///
/// A linear model holds weights and per-gene statistics. A kernel model also holds its support
/// vectors, which are training samples' prepared values. Top-scoring pairs have no weights.
#[derive(Clone, Debug)]
pub struct Model {
    pub(super) record: Record,
    pub(super) class_names: Vec<String>,
    pub(super) gene_ids: Vec<String>,
    /// Of the selected genes that have one, by id.
    pub(super) symbols: BTreeMap<String, String>,
    pub(super) prep: FittedPrep,
    /// Indices into the prepared genes.
    pub(super) selected: Vec<usize>,
    pub(super) stages: Vec<Stage>,
    pub(super) classifier: Classifier,
    pub(super) rule: Rule,
    /// For each two-class problem; empty unless they were moved.
    pub(super) thresholds: Vec<Thresholds>,
    pub(super) sigmoid: Option<Sigmoid>,
    pub(super) shift: ShiftCheck,
    pub(super) adapted: Option<Adapted>,
    pub(super) provenance: Provenance,
    pub(super) batches: Option<KnownBatches>,
    /// With covariates, this makes the calls, in place of `thresholds` and `sigmoid`.
    pub(super) clinical: Option<Regression>,
}

/// How the model was made, as format 2 stores it. Nothing in it affects a prediction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Record {
    pub(super) genebag: String,
    pub(super) prep: String,
    pub(super) method: MethodSettings,
    pub(super) seed: u64,
    pub(super) cost: Option<f64>,
    pub(super) class_sizes: Vec<usize>,
    pub(super) data_sha256: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) adaptation: Option<Adaptation>,
}

impl Model {
    /// The class names. With two, the second is the positive class.
    pub fn class_names(&self) -> &[String] {
        &self.class_names
    }

    /// The ids of all genes of the training data.
    pub fn gene_ids(&self) -> &[String] {
        &self.gene_ids
    }

    /// The genes that the classifier uses, as indices into [`Self::gene_ids`].
    pub fn selected_genes(&self) -> Vec<usize> {
        let kept = self.prep.genes();
        self.selected.iter().map(|&gene| kept[gene]).collect()
    }

    /// The genes that an adapted model no longer reads, in rising order.
    pub(super) fn dropped_genes(&self) -> &[usize] {
        self.adapted.as_ref().map_or(&[], |adapted| &adapted.dropped)
    }

    pub(super) fn is_dropped(&self, gene: usize) -> bool {
        self.dropped_genes().binary_search(&gene).is_ok()
    }

    /// The selected genes, without those that were dropped or that no member gives a weight.
    pub(super) fn used_genes(&self) -> Vec<usize> {
        let has_weight = |column: usize| match (&self.classifier, &self.stages[..]) {
            (Classifier::Linear(scorers), []) => scorers.iter().any(|it| it.weighs(column)),
            _ => true,
        };
        let selected = self.selected_genes().into_iter().enumerate();
        let used = selected.filter(|&(column, gene)| has_weight(column) && !self.is_dropped(gene));
        used.map(|(_, gene)| gene).collect()
    }

    /// The genes by which the prep normalises each sample.
    pub(super) fn normalising_genes(&self) -> Vec<usize> {
        self.prep.genes_read_together().into_iter().filter(|&it| !self.is_dropped(it)).collect()
    }

    /// Whether a prep step treats each sample as a whole.
    pub(super) fn needs_all_genes(&self) -> bool {
        self.prep.steps().iter().any(FittedStep::mixes_genes)
    }

    /// The number of genes that the prep steps leave to choose from.
    pub(crate) fn prepared_gene_count(&self) -> usize {
        self.prep.genes().len()
    }
}
