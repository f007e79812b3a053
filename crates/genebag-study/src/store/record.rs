//! The records of a journal, format version 1. postcard is not self-describing, so any change to
//! these types needs a new version.

use std::path::PathBuf;

use genebag_core::{Matrix, Note};
use genebag_cv::Split;
use genebag_pipeline::{GeneSetOutcome, MethodOutcome, Predictions};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::plan::Profile;
use crate::{Error, Plan, Shard, Study};

/// Says whose work a journal holds.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) release: String,
    /// The shard's number, from 1, and the number of shards.
    pub(crate) shard: (usize, usize),
    /// The resolved study without its paths, so that the data may move.
    study: String,
    /// For each profile, the hashes of its data and of its splits.
    hashes: Vec<(String, Vec<u8>)>,
    /// For each profile, its notes, with `true` for a warning. Resolved settings no longer cause them all.
    notes: Vec<Vec<(bool, String)>>,
}

impl Header {
    pub(crate) fn new(plan: &Plan, shard: Shard) -> Result<Self, Error> {
        let mut study = plan.study.clone();
        study.map_paths(|_| PathBuf::from("."));
        let notes = |profile: &Profile| {
            profile.notes.iter().map(|note| (note.is_warning(), note.text().into())).collect()
        };
        Ok(Self {
            release: env!("CARGO_PKG_VERSION").into(),
            shard: (shard.number(), shard.count()),
            study: study.to_ron()?,
            hashes: plan
                .profiles
                .iter()
                .map(|profile| (profile.data_hash.clone(), splits_hash(&profile.splits)))
                .collect(),
            notes: plan.profiles.iter().map(notes).collect(),
        })
    }

    /// What the two differ in, if their results may not be mixed.
    pub(crate) fn differs_from(&self, other: &Self) -> Option<&'static str> {
        if Study::from_ron(&self.study) != Study::from_ron(&other.study) {
            Some("another study")
        } else {
            (self.hashes != other.hashes).then_some("other data or splits")
        }
    }

    pub(crate) fn notes(&self) -> impl Iterator<Item = Vec<Note>> {
        let note = |(warning, text): &(bool, String)| {
            if *warning { Note::warning(text) } else { Note::info(text) }
        };
        self.notes.iter().map(move |notes| notes.iter().map(note).collect())
    }
}

fn splits_hash(splits: &[Split]) -> Vec<u8> {
    let mut hash = Sha256::new();
    for split in splits {
        let sizes = [split.repeat(), split.train().len(), split.test().len()];
        let numbers = sizes.iter().chain(split.train()).chain(split.test());
        hash.update(numbers.flat_map(|&number| (number as u32).to_le_bytes()).collect::<Vec<u8>>());
    }
    hash.finalize().to_vec()
}

/// For each result of a profile, its success, balanced accuracy, MCC and AUC under one permutation.
pub(crate) type PermutationRecord = Vec<[Option<f64>; 4]>;

/// Each method's order of genes and its gene sets, on one split.
#[derive(Serialize, Deserialize)]
pub(crate) struct SplitRecord(Vec<(Vec<usize>, Vec<GeneSet>)>);

#[derive(Serialize, Deserialize)]
struct GeneSet {
    gene_count: usize,
    cost: f64,
    unconverged: usize,
    inner_folds: Option<usize>,
    rules: Vec<Calls>,
}

#[derive(Serialize, Deserialize)]
struct Calls {
    calls: Vec<usize>,
    scores: Vec<f64>,
    probabilities: Option<Vec<f64>>,
}

impl SplitRecord {
    pub(crate) fn new(outcomes: Vec<MethodOutcome>) -> Self {
        let calls = |rule: &Predictions| Calls {
            calls: rule.calls().to_vec(),
            scores: rule.scores().as_slice().to_vec(),
            probabilities: rule.probabilities().map(<[f64]>::to_vec),
        };
        let gene_set = |set: &GeneSetOutcome| GeneSet {
            gene_count: set.gene_count,
            cost: set.cost,
            unconverged: set.unconverged,
            inner_folds: set.inner_folds,
            rules: set.rules.iter().map(calls).collect(),
        };
        Self(
            outcomes
                .into_iter()
                .map(|method| (method.order, method.gene_sets.iter().map(gene_set).collect()))
                .collect(),
        )
    }

    /// `None` unless every size and index fits the profile.
    pub(crate) fn load(self, profile: &Profile, tested: usize) -> Option<Vec<MethodOutcome>> {
        let problems = if profile.class_names.len() == 2 { 1 } else { profile.class_names.len() };
        let calls = |rule: Calls| {
            Predictions::new(
                rule.calls,
                Matrix::new(tested, problems, rule.scores).ok()?,
                rule.probabilities,
            )
            .ok()
        };
        let mut outcomes = Vec::new();
        for ((order, sets), method) in self.0.into_iter().zip(profile.methods()) {
            let fits = sets.len() == method.genes().len()
                && sets.iter().all(|set| set.rules.len() == method.rules().len())
                && order.iter().all(|&gene| gene < profile.gene_ids.len());
            let gene_set = |set: GeneSet| {
                let mut outcome = GeneSetOutcome::default();
                (outcome.gene_count, outcome.cost) = (set.gene_count, set.cost);
                (outcome.unconverged, outcome.inner_folds) = (set.unconverged, set.inner_folds);
                outcome.rules = set.rules.into_iter().map(calls).collect::<Option<_>>()?;
                Some(outcome)
            };
            let mut outcome = fits.then(MethodOutcome::default)?;
            (outcome.order, outcome.gene_sets) =
                (order, sets.into_iter().map(gene_set).collect::<Option<_>>()?);
            outcomes.push(outcome);
        }
        (outcomes.len() == profile.methods().len()).then_some(outcomes)
    }
}
