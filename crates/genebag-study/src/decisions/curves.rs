//! What a report draws.

use genebag_metrics::net_benefit;
use genebag_pipeline::DecisionSettings;

use super::tested::TestedCalls;

/// The points of a curve.
const STEPS: usize = 90;
/// The decision curve ends at a threshold whose odds are so many times those of the prevalence.
const MOST_ODDS: f64 = 9.0;

/// One result's curves, and what they assume.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Decisions {
    /// What was asked for.
    pub settings: DecisionSettings,
    /// Of two classes, the positive one's share among the tested samples.
    pub tested_share: Option<f64>,
    /// The decision curve; empty without probabilities for two classes.
    pub net_benefit: Vec<NetBenefit>,
    /// The share of the calls that are made, the surest first, and the share of those that are right.
    /// It is empty without a minimum probability.
    pub success_by_share: Vec<(f64, f64)>,
}

/// The net benefit of three ways to act, for someone who would act from one probability on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NetBenefit {
    /// That probability.
    pub threshold: f64,
    /// Of acting on the samples whose probability reaches it.
    pub by_probability: f64,
    /// Of acting on the positive calls.
    pub by_call: f64,
    /// Of acting on every sample.
    pub on_all: f64,
}

impl TestedCalls {
    pub(crate) fn curves(&self) -> Decisions {
        let has_share = self.has_two_classes && !self.calls.is_empty();
        Decisions {
            settings: self.settings,
            tested_share: has_share.then(|| self.tested_share()),
            net_benefit: self.decision_curve().unwrap_or_default(),
            success_by_share: self.success_by_share(),
        }
    }

    fn decision_curve(&self) -> Option<Vec<NetBenefit>> {
        let ([specificity, sensitivity], forecasts) = (self.recalls()?, self.forecasts()?);
        let (positives, negatives) = (self.prevalence(), 1.0 - self.prevalence());
        let last = MOST_ODDS * positives / (MOST_ODDS * positives + negatives);
        let mut curve = Vec::new();
        for step in 0..=STEPS {
            let threshold = last * step as f64 / STEPS as f64;
            curve.push(NetBenefit {
                threshold,
                by_probability: forecasts.net_benefit(threshold).ok()?,
                by_call: net_benefit(
                    positives * sensitivity,
                    negatives * (1.0 - specificity),
                    threshold,
                ),
                on_all: net_benefit(positives, negatives, threshold),
            });
        }
        Some(curve)
    }

    fn success_by_share(&self) -> Vec<(f64, f64)> {
        let mut calls: Vec<(f64, bool)> = Vec::new();
        for call in self.calls.iter().filter(|call| call.is_confident.is_some()) {
            calls.extend(call.call_probability.map(|probability| (probability, call.is_right())));
        }
        calls.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (mut curve, mut made, mut right) = (Vec::new(), 0, 0);
        // No minimum can part calls of one probability.
        for tied in calls.chunk_by(|one, next| one.0 == next.0) {
            let step_before = made * STEPS / calls.len();
            made += tied.len();
            right += tied.iter().filter(|(_, is_right)| *is_right).count();
            if made * STEPS / calls.len() > step_before {
                curve.push((made as f64 / calls.len() as f64, right as f64 / made as f64));
            }
        }
        curve
    }
}
