//! The leading result sample by sample.

use genebag_metrics::{Calibration, Confusion, roc_curve};
use genebag_pipeline::Predictions;

use super::measures::{each_problem, truth};
use crate::plan::Profile;
use crate::{Headline, Key, Trial};

/// Steps of the false positive rate at which the splits' ROC curves are averaged.
const ROC_STEPS: usize = 200;

/// `predictions` has one entry for each split.
pub(super) fn headline(
    profile: &Profile,
    key: Key,
    predictions: &[Predictions],
    pooled: bool,
    (confusion, calibration, gene_counts): (&Confusion, &Calibration, &[usize]),
) -> Headline {
    let mut trials = vec![Vec::new(); profile.labels.len()];
    let mut tests: Vec<(Vec<f64>, Vec<usize>)> = Vec::new();
    for (split, predictions) in profile.splits.iter().zip(predictions) {
        let truth = truth(&profile.labels, split.test());
        for (at, &sample) in split.test().iter().enumerate() {
            trials[sample].push(Trial {
                call: predictions.calls()[at],
                score: lead(predictions.scores().row(at), truth[at]),
            });
        }
        match tests.last_mut().filter(|_| pooled) {
            Some(pool) => {
                pool.0.extend(predictions.scores().as_slice());
                pool.1.extend(truth);
            }
            None => tests.push((predictions.scores().as_slice().to_vec(), truth)),
        }
    }
    let (confusion, gene_counts) = (confusion.clone(), gene_counts.to_vec());
    Headline {
        calibrates: profile.pipeline.calibrates(&profile.methods()[0], key.genes),
        key,
        confusion,
        trials,
        roc: mean_roc(&tests),
        calibration: calibration.bins(),
        gene_counts,
    }
}

/// The positive class's score or, beyond two classes, the true class's lead over the best other.
pub(super) fn lead(scores: &[f64], truth: usize) -> f64 {
    let others = scores.iter().enumerate().filter(|&(class, _)| class != truth);
    if let [only] = scores {
        *only
    } else {
        scores[truth] - others.map(|(_, &score)| score).fold(f64::MIN, f64::max)
    }
}

fn mean_roc(tests: &[(Vec<f64>, Vec<usize>)]) -> Vec<Vec<(f64, f64)>> {
    let rate = |step: usize| step as f64 / ROC_STEPS as f64;
    let mut sums: Vec<(Vec<f64>, f64)> = Vec::new();
    for (scores, truth) in tests {
        sums.resize(scores.len() / truth.len(), (vec![0.0; ROC_STEPS + 1], 0.0));
        let mut sums = sums.iter_mut();
        each_problem(scores, truth, |scores, positive| {
            let Some((sums, count)) =
                sums.next().filter(|_| positive.contains(&true) && positive.contains(&false))
            else {
                return;
            };
            let curve = roc_curve(scores, positive);
            sums.iter_mut().enumerate().for_each(|(step, sum)| *sum += height(&curve, rate(step)));
            *count += 1.0;
        });
    }
    let curve = |(sums, count): (Vec<f64>, f64)| {
        let points = sums.into_iter().enumerate().map(|(step, sum)| (rate(step), sum / count));
        if count > 0.0 { [(0.0, 0.0)].into_iter().chain(points).collect() } else { Vec::new() }
    };
    sums.into_iter().map(curve).collect()
}

/// The highest true positive rate of a curve at one false positive rate.
fn height(curve: &[(f64, f64)], at: f64) -> f64 {
    let next = curve.partition_point(|point| point.0 <= at);
    match (next.checked_sub(1).map(|last| curve[last]), curve.get(next)) {
        (Some(left), Some(right)) => {
            left.1 + (right.1 - left.1) * (at - left.0) / (right.0 - left.0)
        }
        (left, _) => left.map_or(0.0, |left| left.1),
    }
}
