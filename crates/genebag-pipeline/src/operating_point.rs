//! `--threshold`, and the sensitivity or specificity that it may aim at.

use std::fmt;

use genebag_core::{Note, counted};
use genebag_options::Opt;

use crate::ties::TOLERANCE;
use crate::{Error, MethodSettings};

pub(crate) const THRESHOLD: Opt<MethodSettings> = Opt::new(
    "threshold",
    "`tuned` moves the threshold to the best balanced accuracy, the surest help for a rare class; \
     `sensitivity=0.95` or `specificity=0.95` moves it to where that is reached",
)
.text("HOW", set_threshold)
.by_default("zero");

/// The recalls of the negative and of the positive class.
const RECALLS: [&str; 2] = ["specificity", "sensitivity"];
/// Makes (1 − 0.9) × 30 reach 3.
const ROUNDING: f64 = 1e-9;

fn set_threshold(settings: &mut MethodSettings, how: &str) -> Result<(), String> {
    let how = how.trim().to_lowercase();
    if matches!(&*how, "zero" | "tuned") {
        settings.further.remove(THRESHOLD.name);
    } else {
        let OperatingPoint { class, target } = OperatingPoint::parse(&how)?;
        settings.further.keep(&THRESHOLD, &format!("{}={target}", RECALLS[class]));
    }
    settings.tune_threshold = how == "tuned";
    Ok(())
}

/// The share of one of two classes that a threshold is to call right.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct OperatingPoint {
    /// 1 for a sensitivity, and 0 for a specificity.
    pub class: usize,
    /// Above 0 and below 1.
    pub target: f64,
}

impl OperatingPoint {
    fn parse(text: &str) -> Result<Self, String> {
        let (name, share) = text.split_once('=').unwrap_or((text, ""));
        let class = RECALLS.iter().position(|recall| *recall == name.trim());
        let class = class.ok_or("choose from zero, tuned, sensitivity=S and specificity=S")?;
        match share.trim().parse() {
            Ok(target) if 0.0 < target && target < 1.0 => Ok(Self { class, target }),
            _ => Err(format!(
                "the target is a share, above 0 and below 1; for 95%, give {}=0.95",
                RECALLS[class]
            )),
        }
    }

    /// That of the settings, if it suits them and the classes.
    pub(crate) fn checked(
        settings: &MethodSettings,
        class_count: usize,
    ) -> Result<Option<Self>, Error> {
        match settings.operating_point() {
            Some(point) if settings.tune_threshold => Err(Error::Setting(format!(
                "`tune_threshold` and the threshold for {point} exclude each other; leave one out"
            ))),
            Some(point) if class_count != 2 => Err(Error::Setting(format!(
                "--threshold aims at {point}, which needs two classes, and there are \
                 {class_count}; set one against the rest with --positive, or give --threshold tuned"
            ))),
            point => Ok(point),
        }
    }

    /// The name of the metric that it aims at.
    pub fn metric(&self) -> &'static str {
        RECALLS[self.class]
    }

    /// The most extreme of the class's held-out scores that must still be called right.
    ///
    /// A new sample is as likely to fall into any of the n + 1 gaps between n scores. So it lies
    /// beyond the k-th with a chance of k/(n + 1).
    pub(crate) fn boundary(&self, mut scores: Vec<f64>) -> Option<f64> {
        scores.sort_by(f64::total_cmp);
        if self.class == 0 {
            scores.reverse();
        }
        let rank = ((1.0 - self.target) * (scores.len() + 1) as f64 + ROUNDING) as usize;
        scores.get(rank.min(scores.len()).saturating_sub(1)).copied()
    }

    /// The threshold that calls a score on the boundary right, and takes it for no tie.
    pub(crate) fn threshold_at(&self, boundary: f64) -> f64 {
        boundary + TOLERANCE * if self.class == 1 { -10.0 } else { 10.0 }
    }

    /// What to tell the user if a training set has too few samples of the class for the target.
    pub fn shortfall_warning(&self, samples: usize, class_names: &[String]) -> Option<Note> {
        let needed = ((1.0 - ROUNDING) / (1.0 - self.target) - 1.0).ceil() as usize;
        (samples < needed).then(|| {
            let text = format!(
                "{self} needs at least {} of class {} in training, and there are as few as \
                 {samples}. The threshold then lies at the last of them, which promises only \
                 {:.2}; add samples, or lower the target",
                counted(needed, "sample"),
                class_names[self.class],
                samples as f64 / (samples + 1) as f64
            );
            Note::warning(text).with_kind("target-needs-samples")
        })
    }
}

impl fmt::Display for OperatingPoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} of {}", self.metric(), self.target)
    }
}

impl MethodSettings {
    /// What the option `threshold` aims at, if that is a sensitivity or a specificity.
    #[doc(hidden)]
    pub fn operating_point(&self) -> Option<OperatingPoint> {
        OperatingPoint::parse(self.further.get(&THRESHOLD)?).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn boundary(target: &str, samples: u32) -> Option<f64> {
        let scores = (1..=samples).rev().map(f64::from).collect();
        OperatingPoint::parse(target).unwrap().boundary(scores)
    }

    #[test]
    fn the_boundary_leaves_at_most_the_allowed_share_of_the_gaps_outside() {
        assert_eq!([28, 29].map(|n| boundary("sensitivity=0.9", n)), [Some(2.0), Some(3.0)]);
        assert_eq!(boundary("specificity=0.9", 29), Some(27.0));
        assert_eq!(boundary("sensitivity=0.99", 29), Some(1.0));
        assert_eq!(boundary("sensitivity=1e-12", 29), Some(29.0));
        assert_eq!(boundary("sensitivity=0.9", 0), None);
    }

    #[test]
    fn a_target_needs_as_many_samples_as_its_odds() {
        for (target, needed) in [("0.9", 9), ("0.95", 19), ("0.8", 4), ("0.85", 6)] {
            let point = OperatingPoint::parse(&format!("sensitivity={target}")).unwrap();
            let warns = |n| point.shortfall_warning(n, &["a".into(), "b".into()]).is_some();
            assert!(warns(needed - 1) && !warns(needed), "{target}");
        }
    }
}
