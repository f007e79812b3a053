//! What to say of an operating point and of a prevalence.

use genebag_core::{Labels, Note};
use genebag_cv::Split;
use genebag_pipeline::{Method, OperatingPoint};

use super::estimates::Recall;
use crate::results::percent;

/// What keeps the methods' operating points from holding in these splits. `adapts` says whether a
/// test batch is adapted to.
pub(crate) fn target_warnings(
    methods: &[Method],
    (labels, class_names): (&Labels, &[String]),
    splits: &[Split],
    adapts: bool,
) -> Vec<Note> {
    let mut notes = Vec::new();
    for method in methods {
        let Some(point) = method.settings().operating_point() else { continue };
        let is_of_class = |sample: &&usize| labels.classes()[**sample] == point.class;
        let fewest = splits.iter().map(|it| it.train().iter().filter(is_of_class).count()).min();
        let shortfall = fewest.and_then(|samples| point.shortfall_warning(samples, class_names));
        let lost = (adapts && method.adjusts_batch()).then(|| {
            let text = format!(
                "the operating point is lost in a batch that is adapted to: its threshold aims at \
                 balanced accuracy, and not at {point}. To test the target, leave out --adjust-batch"
            );
            Note::warning(text).with_kind("lost-threshold")
        });
        for note in shortfall.into_iter().chain(lost) {
            if !notes.contains(&note) {
                notes.push(note);
            }
        }
    }
    notes
}

/// The target beside what `samples` reached. It is a warning if the whole interval falls short.
pub(crate) fn reached_note(
    point: OperatingPoint,
    recalls: [Option<Recall>; 2],
    samples: &str,
) -> Option<Note> {
    let (reached, interval) = recalls[point.class]?;
    let other = if point.class == 1 { "specificity" } else { "sensitivity" };
    let text = format!(
        "the threshold was chosen for {point}, and {samples} reached {} (95% interval {} to {}){}",
        percent(reached),
        percent(interval.low),
        percent(interval.high),
        recalls[1 - point.class]
            .map_or(String::new(), |(rate, _)| format!(", at a {other} of {}", percent(rate)))
    );
    Some(if interval.high < point.target {
        Note::warning(text + ". That misses the target by more than chance, so do not rely on it")
            .with_kind("target-missed")
    } else {
        Note::info(text).with_kind("target-reached")
    })
}

pub(crate) fn prevalence_note(prevalence: f64, positive: &str) -> Note {
    let text = format!(
        "probabilities, predictive values and calibration are those where class {positive} has a \
         share of {prevalence}. No call changes, so a probability may disagree with its call"
    );
    Note::info(text).with_kind("prevalence")
}
