//! A scale on which the scores of different fits can be compared.
//!
//! Fits on different samples differ in their bias and in the length of their weights. Less its
//! centre and divided by that length, a score is the sample's distance from the training samples'
//! mean, along the weights.

use genebag_core::Matrix;

use crate::ties::TOLERANCE;

/// That of one classifier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ScoreScale {
    /// The training samples' mean score.
    centre: f64,
    /// ‖w‖, or 0 if all training samples score alike.
    norm: f64,
}

/// That of the single classifier, and that of the mean of the bagged members.
pub(crate) type ScoreScales = [ScoreScale; 2];

impl ScoreScale {
    /// For scores that compare as they are.
    pub(crate) const UNIT: Self = Self { centre: 0.0, norm: 1.0 };

    pub(crate) fn new(training_scores: &[f64], squared_norm: f64) -> Self {
        let centre = training_scores.iter().sum::<f64>() / training_scores.len() as f64;
        let varies = training_scores.iter().any(|score| (score - centre).abs() > TOLERANCE);
        Self { centre, norm: if varies { squared_norm.max(0.0).sqrt() } else { 0.0 } }
    }

    /// `None` for a classifier that tells no samples apart.
    pub(crate) fn distances(self, scores: &[f64]) -> Option<Vec<f64>> {
        let distance = |score: &f64| (score - self.centre) / self.norm;
        (self.norm > 0.0).then(|| scores.iter().map(distance).collect())
    }

    pub(crate) fn score_at(self, distance: f64) -> f64 {
        self.centre + distance * self.norm
    }

    /// The scales of a blend, which are the means of those of its parts.
    pub(crate) fn mean(parts: &[ScoreScales]) -> ScoreScales {
        let count = parts.len() as f64;
        [0, 1].map(|at| Self {
            centre: parts.iter().map(|part| part[at].centre).sum::<f64>() / count,
            norm: parts.iter().map(|part| part[at].norm).sum::<f64>() / count,
        })
    }
}

/// From a row and a bias for each member, those of the single classifier and the mean of the
/// others. Without bags, the second is the first.
pub(crate) fn single_and_mean(rows: &Matrix, biases: &[f64]) -> (Matrix, [f64; 2]) {
    let bagged = usize::from(biases.len() > 1)..biases.len();
    let share = 1.0 / bagged.len() as f64;
    let (mut both, mut both_biases) = (Matrix::zeros(2, rows.columns()), [biases[0], 0.0]);
    both.row_mut(0).copy_from_slice(rows.row(0));
    for member in bagged {
        for (mean, value) in both.row_mut(1).iter_mut().zip(rows.row(member)) {
            *mean += share * value;
        }
        both_biases[1] += share * biases[member];
    }
    (both, both_biases)
}
