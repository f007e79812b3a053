//! Whether a new cohort's values run the other way, as qPCR cycles do against abundances.
//!
//! No change of scale misleads a model of pairs, but this one reverses every vote. It shows in the
//! genes that were far apart in every training sample, whatever the class.

use genebag_core::{Note, Samples, list_some};
use genebag_tsp::{Pair, mean_vote};

use super::alignment::Alignment;
use super::shift::ShiftCheck;

/// Two genes keep their order if their means lie this many times their two deviations apart.
const APART: f64 = 1.0;
/// A sample is reversed if its mean vote on such pairs is below this, and beyond chance.
const REVERSED: f64 = -0.3;
/// In standard deviations of the mean of fair votes.
const BEYOND_CHANCE: f64 = 2.0;

/// A warning for a model of pairs, if there is a [`reversal`].
pub(super) fn reversal_warning(
    training: &ShiftCheck,
    aligned: &Alignment<'_>,
    sample_ids: &[String],
) -> Option<Note> {
    let text = format!(
        "{}. That reverses every pair's vote. If one data set holds qPCR cycles or ranks from the \
         top, reverse the sign of the new values",
        reversal(training, aligned, sample_ids)?
    );
    Some(Note::warning(text).with_kind("reversed-values"))
}

/// Says so, if most samples have the training data's order of genes backwards.
pub(super) fn reversal(
    training: &ShiftCheck,
    aligned: &Alignment<'_>,
    sample_ids: &[String],
) -> Option<String> {
    let pairs = steady_pairs(training, aligned);
    let limit = REVERSED.min(-BEYOND_CHANCE / (pairs.len() as f64).sqrt());
    let mut values = vec![0.0; aligned.gene_count()];
    let mut reversed = Vec::new();
    for (sample, id) in sample_ids.iter().enumerate() {
        aligned.read(sample, 0, &mut values);
        if mean_vote(&pairs, &values) < limit {
            reversed.push(id);
        }
    }
    (2 * reversed.len() > sample_ids.len()).then(|| {
        format!(
            "in {} of {} samples the genes that were high in training are low, and the low ones \
             high: {}",
            reversed.len(),
            sample_ids.len(),
            list_some(reversed)
        )
    })
}

/// Of the genes in the matrix, the highest with the lowest, the second highest with the second
/// lowest and so on, where they are far apart.
fn steady_pairs(training: &ShiftCheck, aligned: &Alignment<'_>) -> Vec<Pair> {
    let Some((means, factors)) = training.gene_statistics() else { return Vec::new() };
    let is_usable = |&gene: &usize| aligned.has(gene) && factors[gene] > 0.0;
    let mut genes: Vec<usize> = (0..means.len()).filter(is_usable).collect();
    genes.sort_by(|&a, &b| means[a].total_cmp(&means[b]));

    let mut pairs = Vec::new();
    for (&down, &up) in genes.iter().zip(genes.iter().rev()) {
        if means[up] - means[down] > APART * (factors[up].recip() + factors[down].recip()) {
            pairs.push(Pair { up, down });
        }
    }
    pairs
}
