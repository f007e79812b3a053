//! The rows of the tables that grow with the splits or the genes.

use genebag_core::occurrences;
use genebag_pipeline::{Genes, MethodOutcome, Predictions};

use crate::Key;
use crate::plan::Profile;
use crate::summary::{GeneSetTotals, each_result};

/// A row of predictions.tsv: one result's call for one test sample of one split.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PredictionRow<'a> {
    /// The profile's name.
    pub profile: &'a str,
    /// The result.
    pub key: &'a Key,
    /// The repeat, from 1.
    pub repeat: usize,
    /// The split, from 1.
    pub split: usize,
    /// The sample's id.
    pub sample: &'a str,
    /// Its class.
    pub truth: &'a str,
    /// The class that was called.
    pub call: &'a str,
    /// The positive class's score or, beyond two classes, the called class's.
    pub score: f64,
    /// The probability of that class, where it was calibrated.
    pub probability: Option<f64>,
    /// Beyond two classes, each class's score.
    pub class_scores: Vec<f64>,
    /// Beyond two classes, each class's probability, where it was calibrated and the study has
    /// [`probabilities`](crate::Study::probabilities).
    pub class_probabilities: Vec<f64>,
    /// Whether the call has the study's [`min_probability`](crate::Study::min_probability), where
    /// there is one and the call was calibrated.
    pub confident: Option<bool>,
}

/// A row of splits.tsv: one sample's side in one split.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SplitRow<'a> {
    /// The profile's name.
    pub profile: &'a str,
    /// The repeat, from 1.
    pub repeat: usize,
    /// The split, from 1.
    pub split: usize,
    /// The sample's id.
    pub sample: &'a str,
    /// Whether it is tested, and not trained on.
    pub is_test: bool,
}

/// A row of genes.tsv: how often one gene was in one gene set.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GeneRow<'a> {
    /// The profile's name.
    pub profile: &'a str,
    /// The method's name.
    pub method: &'a str,
    /// The gene set.
    pub genes: Genes,
    /// The gene's id.
    pub gene: &'a str,
    /// The share of splits that selected it.
    pub frequency: f64,
    /// Which of the genes with this id it is, from 1.
    pub occurrence: usize,
    /// Its symbol, if the data have one beside the id.
    pub symbol: Option<&'a str>,
}

pub(super) fn prediction_rows<'a>(
    profile: &'a Profile,
    number: usize,
    keys: &'a [Key],
    outcomes: &[MethodOutcome],
) -> Vec<PredictionRow<'a>> {
    let split = &profile.splits[number];
    let mut rows = Vec::new();
    for (key, result) in keys.iter().zip(each_result(outcomes)) {
        for (at, &sample) in split.test().iter().enumerate() {
            rows.push(PredictionRow {
                profile: profile.name(),
                key,
                repeat: split.repeat() + 1,
                split: number + 1,
                sample: &profile.input.sample_ids[sample],
                truth: &profile.class_names[profile.labels.classes()[sample]],
                call: &profile.class_names[result.calls()[at]],
                score: result.score(at),
                probability: result.probabilities().map(|all| all[at]),
                class_scores: class_scores(result, at),
                class_probabilities: result
                    .class_probabilities()
                    .map_or(Vec::new(), |all| all.row(at).to_vec()),
                confident: result.is_confident(at),
            });
        }
    }
    rows
}

fn class_scores(result: &Predictions, sample: usize) -> Vec<f64> {
    match result.scores().row(sample) {
        [_] => Vec::new(),
        scores => scores.to_vec(),
    }
}

pub(super) fn split_rows(profile: &Profile, number: usize) -> Vec<SplitRow<'_>> {
    let split = &profile.splits[number];
    let mut rows = Vec::new();
    for (samples, is_test) in [(split.train(), false), (split.test(), true)] {
        rows.extend(samples.iter().map(|&sample| SplitRow {
            profile: profile.name(),
            repeat: split.repeat() + 1,
            split: number + 1,
            sample: &profile.input.sample_ids[sample],
            is_test,
        }));
    }
    rows
}

pub(super) fn gene_rows<'a>(profile: &'a Profile, sets: &[GeneSetTotals]) -> Vec<GeneRow<'a>> {
    let occurrences = occurrences(&profile.input.gene_ids);
    let mut rows = Vec::new();
    for set in sets {
        rows.extend(set.frequencies.iter().map(|&(gene, frequency)| GeneRow {
            profile: profile.name(),
            method: profile.methods()[set.method].name(),
            genes: set.genes,
            gene: &profile.input.gene_ids[gene],
            frequency,
            occurrence: occurrences[gene],
            symbol: profile.symbol(gene),
        }));
    }
    rows
}
