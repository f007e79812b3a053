//! The headline result at each size of the training sets.

use genebag_core::Stop;
use genebag_metrics::Metric;

use super::measures::{SplitMeasures, keys};
use super::scorecard::{Scorecard, Totals};
use crate::plan::{Profile, Unit, Work, mean_training_size};
use crate::store::Journals;
use crate::{Error, Key, LearningRow};

const METRICS: [Metric; 7] = [
    Metric::SUCCESS,
    Metric::SENSITIVITY,
    Metric::SPECIFICITY,
    Metric::CLASS_SENSITIVITY,
    Metric::BALANCED_ACCURACY,
    Metric::MCC,
    Metric::AUC,
];

/// `units` are the profile's, and `whole` is the headline result on the whole training sets.
pub(super) fn rows(
    profile: &Profile,
    (journals, units): (&Journals, &[Unit]),
    whole: &Totals,
    stop: &Stop,
) -> Result<Vec<LearningRow>, Error> {
    let Some(curve) = &profile.learning_curve else { return Ok(Vec::new()) };
    let (methods, labels) = (curve.pipeline.methods(), &profile.labels);
    let headline = Key::leading(&methods[0]);
    let place = keys(methods).iter().position(|key| *key == headline).unwrap_or(0);

    let mut units = units.iter().filter(|unit| matches!(unit.work, Work::Learning(..)));
    let mut rows = Vec::new();
    for step in &curve.steps {
        // A step keeps the test sets, and a scorecard reads no more of a split.
        let mut scorecard = Scorecard::new(methods, &profile.validation, labels, &profile.splits);
        for (split, &unit) in profile.splits.iter().zip(units.by_ref()) {
            stop.check()?;
            let outcomes = journals.outcomes(unit, profile, split)?;
            scorecard.add(&outcomes, &SplitMeasures::all(&outcomes, labels, split));
        }
        rows.extend(at_size(step.training_samples, &scorecard.totals[place], profile));
    }
    rows.extend(at_size(mean_training_size(&profile.splits), whole, profile));
    Ok(rows)
}

fn at_size(training_samples: usize, totals: &Totals, profile: &Profile) -> Vec<LearningRow> {
    let mut rows = Vec::new();
    for (row, average) in &totals.averages {
        if row.applies() && METRICS.contains(row.metric) {
            let (metric, mean) = (row.name(&profile.class_names), average.mean());
            rows.push(LearningRow { training_samples, metric, mean, sd: average.values.sd() });
        }
    }
    rows
}
