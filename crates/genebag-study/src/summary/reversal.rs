//! Whether leave-one-out works against the samples that it tests.
//!
//! The class of the sample that is left out is one short in training, so each model leans away from
//! it. Where the scores vary little, that lean decides the calls and turns the pooled AUC round. It
//! is measured by testing a few samples again, with one of every class left out at once.

use genebag_core::{Note, Seed, Stop};
use genebag_cv::Split;
use genebag_metrics::Mean;

use super::headline::lead;
use super::measures::each_result;
use crate::plan::Profile;
use crate::{Error, Headline};

/// Each costs as much as one split.
const MOST_REFITS: usize = 6;
const FEWEST_REFITS: usize = 3;
/// Where every class is recognised this often, no lean has done harm.
const GOOD_RECALL: f64 = 0.9;
/// The mean lean must be this many standard errors above 0.
const STANDARD_ERRORS: f64 = 2.5;

/// `headline` is of a leave-one-out run, and `place` is its place among the results.
pub(super) fn warning(
    profile: &Profile,
    headline: &Headline,
    place: usize,
    seed: Seed,
    stop: &Stop,
) -> Result<Option<Note>, Error> {
    let is_recognised = |class| headline.confusion.recall(class).is_ok_and(|it| it >= GOOD_RECALL);
    if (0..profile.class_names.len()).all(is_recognised) {
        return Ok(None);
    }
    let classes = profile.labels.classes();
    let mut leans = Mean::default();
    for (number, split) in balanced_splits(profile).iter().enumerate() {
        let (input, labels) = (&profile.input, &profile.labels);
        let outcomes = profile.pipeline.evaluate_split(input, labels, (number, split), seed, stop);
        stop.check()?;
        // The run itself succeeded, and must not fail for a smaller training set.
        let Ok(outcomes) = outcomes else { return Ok(None) };
        let Some(again) = each_result(&outcomes).nth(place) else { return Ok(None) };
        let mut gains = Mean::default();
        for (at, &sample) in split.test().iter().enumerate() {
            let Some(first) = headline.trials[sample].first() else { return Ok(None) };
            let change = lead(again.scores().row(at), classes[sample]) - first.score;
            let is_negative = profile.class_names.len() == 2 && classes[sample] == 0;
            gains.add(if is_negative { -change } else { change });
        }
        leans.add(gains.mean().unwrap_or(0.0));
    }
    let (Ok(lean), Ok(sd)) = (leans.mean(), leans.sd()) else { return Ok(None) };
    let is_clear = lean > STANDARD_ERRORS * sd / (leans.count() as f64).sqrt();
    // Two classes lean in opposite directions, which moves them by twice the lean.
    let outweighs = 2.0 * lean > spread_within_classes(profile, headline);
    Ok((is_clear && outweighs).then(|| {
        let text = "leave-one-out understates this result: the class that is left out is always \
                    the smaller for it, so each model leans away from its test sample, here by \
                    more than the samples' scores vary. That lowers the success and can reverse \
                    the AUC; use --cv kfold:5x10, which keeps the classes' shares";
        Note::warning(text).with_kind("loo-reversal")
    }))
}

/// Each tests one group of every class. A group of several classes tilts no training set.
fn balanced_splits(profile: &Profile) -> Vec<Split> {
    let (labels, classes) = (&profile.labels, profile.labels.classes());
    let mut by_class = vec![Vec::new(); labels.class_count()];
    for group in labels.group_members() {
        if group.iter().all(|&sample| classes[sample] == classes[group[0]]) {
            by_class[classes[group[0]]].push(labels.groups()[group[0]]);
        }
    }
    let fewest = by_class.iter().map(Vec::len).min().unwrap_or(0);
    let count = if fewest < FEWEST_REFITS { 0 } else { fewest.min(MOST_REFITS) };
    let split = |number: usize| {
        let tested: Vec<usize> =
            by_class.iter().map(|own| own[number * own.len() / count]).collect();
        let (test, train) =
            (0..labels.len()).partition(|&at| tested.contains(&labels.groups()[at]));
        Split::new(0, train, test)
    };
    (0..count).map(split).collect()
}

/// The mean over the classes of the standard deviation of their scores.
fn spread_within_classes(profile: &Profile, headline: &Headline) -> f64 {
    let mut scores = vec![Mean::default(); profile.class_names.len()];
    for (trials, &class) in headline.trials.iter().zip(profile.labels.classes()) {
        trials.iter().for_each(|trial| scores[class].add(trial.score));
    }
    let deviations: Mean = scores.iter().filter_map(|own| own.sd().ok()).collect();
    deviations.mean().unwrap_or(f64::INFINITY)
}
