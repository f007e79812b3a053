//! The records of a journal in format 1. postcard does not describe itself, so these types never
//! change.

use serde::{Deserialize, Serialize};

use super::{header, record};

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    release: String,
    shard: (usize, usize),
    study: String,
    /// For each profile, the hashes of its data and of its splits.
    hashes: Vec<(String, Vec<u8>)>,
    /// For each profile, its notes, with `true` for a warning.
    notes: Vec<Vec<(bool, String)>>,
}

/// For each result, its success, balanced accuracy, MCC and AUC.
pub(super) type Permutation = Vec<[Option<f64>; 4]>;

/// Each method's order of genes and its gene sets.
#[derive(Serialize, Deserialize)]
pub(super) struct Split(Vec<(Vec<usize>, Vec<GeneSet>)>);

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

impl From<&header::Header> for Header {
    fn from(header: &header::Header) -> Self {
        let (mut hashes, mut notes) = (Vec::new(), Vec::new());
        for profile in &header.profiles {
            hashes.push((profile.data_hash.clone(), profile.splits_hash.clone()));
            notes.push(profile.notes.iter().map(|it| (it.is_warning, it.text.clone())).collect());
        }
        let (release, study) = (header.release.clone(), header.study.clone());
        Self { release, shard: header.shard, study, hashes, notes }
    }
}

impl From<Header> for header::Header {
    fn from(Header { release, shard, study, hashes, notes }: Header) -> Self {
        let note = |(is_warning, text)| header::StoredNote { is_warning, text, kind: None };
        let mut profiles = Vec::new();
        for ((data_hash, splits_hash), notes) in hashes.into_iter().zip(notes) {
            let notes = notes.into_iter().map(note).collect();
            profiles.push(header::StoredProfile { data_hash, splits_hash, notes });
        }
        Self { release, shard, study, profiles }
    }
}

impl From<&record::SplitRecord> for Split {
    fn from(split: &record::SplitRecord) -> Self {
        let mut methods = Vec::new();
        for method in &split.methods {
            methods.push((method.order.clone(), method.gene_sets.iter().map(From::from).collect()));
        }
        Self(methods)
    }
}

impl From<Split> for record::SplitRecord {
    fn from(split: Split) -> Self {
        let mut methods = Vec::new();
        for (order, gene_sets) in split.0 {
            let gene_sets = gene_sets.into_iter().map(From::from).collect();
            methods.push(record::MethodRecord { order, gene_sets });
        }
        Self { methods }
    }
}

impl From<&record::GeneSet> for GeneSet {
    fn from(set: &record::GeneSet) -> Self {
        let &record::GeneSet { gene_count, cost, unconverged, inner_folds, .. } = set;
        let mut rules = Vec::new();
        for record::Calls { calls, scores, probabilities, .. } in set.rules.iter().cloned() {
            rules.push(Calls { calls, scores, probabilities });
        }
        Self { gene_count, cost, unconverged, inner_folds, rules }
    }
}

impl From<GeneSet> for record::GeneSet {
    fn from(set: GeneSet) -> Self {
        let GeneSet { gene_count, cost, unconverged, inner_folds, .. } = set;
        let mut rules = Vec::new();
        for Calls { calls, scores, probabilities } in set.rules {
            rules.push(record::Calls { calls, scores, probabilities, class_probabilities: None });
        }
        Self { gene_count, cost, unconverged, inner_folds, rules }
    }
}
