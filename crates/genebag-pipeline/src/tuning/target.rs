//! Where an operating point lies, from the held-out samples' distances along the weights.

use genebag_bagging::Rule;
use genebag_metrics::Mean;

use super::calibration::moments;
use super::inner_folds::InnerFolds;
use super::request::Choice;
use crate::Error;
use crate::learner::Candidate;
use crate::score_scale::ScoreScales;
use crate::scores::EnsembleScores;

/// One candidate of one choice, with its results on each fold.
struct Trial {
    choice: usize,
    candidate: Candidate,
    folds: Vec<Option<Distances>>,
}

/// A fold's distances by the single classifier, and by the mean of the bags.
type Distances = [Vec<f64>; 2];

/// Gives its boundaries to each choice that has an operating point.
pub(super) fn find_boundaries(
    folds: &InnerFolds<'_>,
    choices: &mut [Choice<'_>],
) -> Result<(), Error> {
    let mut trials = plan(choices, folds.len());
    if trials.is_empty() {
        return Ok(());
    }
    for fold in 0..folds.len() {
        run_fold(folds, fold, choices, &mut trials)?;
    }
    for own in trials.chunk_by(|one, next| one.choice == next.choice) {
        let choice = &mut choices[own[0].choice];
        let Some(point) = choice.request.method.operating_point else { continue };
        let mut of_class = Distances::default();
        for (fold, split) in folds.splits.iter().enumerate() {
            let Some(distances) = held_out(own, choice.held_out_candidate(fold), fold) else {
                continue;
            };
            for (row, &sample) in split.test().iter().enumerate() {
                if folds.labels().classes()[sample] == point.class {
                    (0..2).for_each(|at| of_class[at].push(distances[at][row]));
                }
            }
        }
        choice.boundaries = Some(of_class.map(|all| point.boundary(all).unwrap_or(0.0)));
    }
    Ok(())
}

/// For each choice its winner, and then the other candidates that score some fold.
fn plan(choices: &[Choice<'_>], fold_count: usize) -> Vec<Trial> {
    let mut trials: Vec<Trial> = Vec::new();
    for (place, choice) in choices.iter().enumerate() {
        if choice.request.method.operating_point.is_none() || fold_count == 0 {
            continue;
        }
        let others = (0..fold_count).map(|fold| choice.held_out_candidate(fold));
        for candidate in [choice.candidate].into_iter().chain(others) {
            if !trials.iter().any(|known| (known.choice, known.candidate) == (place, candidate)) {
                trials.push(Trial { choice: place, candidate, folds: Vec::new() });
            }
        }
    }
    trials
}

fn run_fold(
    folds: &InnerFolds<'_>,
    fold: usize,
    choices: &[Choice<'_>],
    trials: &mut [Trial],
) -> Result<(), Error> {
    let mut jobs = Vec::new();
    for &Trial { choice, candidate, .. } in trials.iter() {
        let choice = &choices[choice];
        jobs.push(choice.request.job(candidate, candidate == choice.held_out_candidate(fold)));
    }
    let mut sums = vec![(EnsembleScores::default(), None::<ScoreScales>); jobs.len()];
    folds.score_batches(fold, &jobs, |batch| {
        let (scores, scales) = &mut sums[batch.job];
        scores.add(&batch.scores, &[]);
        *scales = scales.or(batch.scales);
    })?;
    for (trial, (scores, scales)) in trials.iter_mut().zip(sums) {
        let by = |rule, at: usize| scales?[at].distances(scores.by_rule(rule).scores().as_slice());
        trial.folds.push(by(Rule::Single, 0).zip(by(Rule::Avg, 1)).map(Distances::from));
    }
    Ok(())
}

/// A fold's distances by a candidate, with the mean and spread of the winner's, which is the first
/// of the trials. The winner stands in for a candidate that tells no samples apart.
fn held_out(trials: &[Trial], candidate: Candidate, fold: usize) -> Option<Distances> {
    let winner = &trials[0];
    let own = trials[1..].iter().find(|it| it.candidate == candidate && it.folds[fold].is_some());
    let Some(own) = own else { return winner.folds[fold].clone() };
    let mut distances = own.folds[fold].clone()?;
    if let Some(((old_mean, old_sd), (mean, sd))) = pooled(own).zip(pooled(winner)) {
        for distance in distances.iter_mut().flatten() {
            *distance = mean + sd * (*distance - old_mean) / old_sd;
        }
    }
    Some(distances)
}

/// The mean and the deviation of the single classifiers' distances over all folds.
fn pooled(trial: &Trial) -> Option<(f64, f64)> {
    let distances = trial.folds.iter().flatten().flat_map(|[single, _]| single);
    moments(&distances.copied().collect::<Mean>())
}
