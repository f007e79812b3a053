use genebag_core::Measure;

use crate::scores::{ALL_EQUAL, class_sizes};

/// A distinct score, with the numbers of samples that score as much or more.
struct Step {
    score: f64,
    negatives: usize,
    positives: usize,
}

/// The distinct scores, from the highest down.
fn steps(scores: &[f64], positive: &[bool]) -> Vec<Step> {
    let mut samples: Vec<(f64, bool)> =
        scores.iter().copied().zip(positive.iter().copied()).collect();
    samples.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
    let (mut seen, mut positives) = (0, 0);
    samples
        .chunk_by(|a, b| a.0 == b.0)
        .map(|tied| {
            seen += tied.len();
            positives += tied.iter().filter(|(_, is)| *is).count();
            Step { score: tied[0].0, negatives: seen - positives, positives }
        })
        .collect()
}

/// The ROC curve as pairs of a false and a true positive rate: (0, 0), then one for each distinct
/// score down to (1, 1). It is empty where the AUC is undefined.
pub fn roc_curve(scores: &[f64], positive: &[bool]) -> Vec<(f64, f64)> {
    let Ok((negatives, positives)) = class_sizes(scores, positive) else {
        return Vec::new();
    };
    let rates = |step: Step| {
        (step.negatives as f64 / negatives as f64, step.positives as f64 / positives as f64)
    };
    std::iter::once((0.0, 0.0)).chain(steps(scores, positive).into_iter().map(rates)).collect()
}

/// The midpoint between two neighbouring scores that gives the best balanced accuracy when the
/// scores above it are called positive.
///
/// A tie goes to the wider gap, then to the threshold nearer to 0. Exchanging the classes and
/// negating the scores negates the threshold.
///
/// # Errors
/// Without finite scores of both classes, or if all scores are equal.
pub fn balanced_threshold(scores: &[f64], positive: &[bool]) -> Measure {
    let (negatives, positives) = class_sizes(scores, positive)?;
    // Only something that changes sign with the scores can choose evenly between t and −t.
    let side = scores.iter().find(|&&score| score != 0.0).map_or(1.0, |score| score.signum());
    steps(scores, positive)
        .windows(2)
        .map(|pair| {
            let (above, below) = (&pair[0], &pair[1]);
            // In whole numbers, equal accuracies are exactly equal.
            let merit = above.positives as u64 * negatives as u64
                + (negatives - above.negatives) as u64 * positives as u64;
            let threshold = above.score.midpoint(below.score);
            ((merit, above.score - below.score, -threshold.abs(), threshold * side), threshold)
        })
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, threshold)| threshold)
        .ok_or(ALL_EQUAL)
}
