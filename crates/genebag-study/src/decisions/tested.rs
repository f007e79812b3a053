//! The calls whose truth is known.

use genebag_metrics::Forecasts;
use genebag_pipeline::{DecisionSettings, Predictions};

/// One result's calls. A sample counts each time that it was tested.
#[derive(Default)]
pub(crate) struct TestedCalls {
    pub(super) settings: DecisionSettings,
    pub(super) has_two_classes: bool,
    pub(super) calls: Vec<TestedCall>,
}

pub(super) struct TestedCall {
    pub(super) truth: usize,
    pub(super) call: usize,
    /// Of the positive class or, beyond two classes, of the call.
    probability: Option<f64>,
    pub(super) call_probability: Option<f64>,
    pub(super) is_confident: Option<bool>,
}

impl TestedCall {
    pub(super) fn is_right(&self) -> bool {
        self.truth == self.call
    }
}

impl TestedCalls {
    /// Takes in those of the predictions' samples that have a class in `truth`.
    pub(crate) fn add(
        &mut self,
        predictions: &Predictions,
        truth: impl IntoIterator<Item = Option<usize>>,
    ) {
        let classes = predictions.scores().columns().max(2);
        (self.settings, self.has_two_classes) = (predictions.decision(), classes == 2);
        for (sample, (truth, &call)) in truth.into_iter().zip(predictions.calls()).enumerate() {
            let Some(truth) = truth.filter(|&class| class < classes) else { continue };
            self.calls.push(TestedCall {
                truth,
                call,
                probability: predictions.probabilities().map(|all| all[sample]),
                call_probability: predictions.call_probability(sample),
                is_confident: predictions.is_confident(sample),
            });
        }
    }

    pub(super) fn count(&self, counts: impl Fn(&TestedCall) -> bool) -> usize {
        self.calls.iter().filter(|call| counts(call)).count()
    }

    /// The share of the calls whose samples are positive.
    pub(super) fn tested_share(&self) -> f64 {
        self.count(|call| call.truth == 1) as f64 / self.calls.len() as f64
    }

    /// The prevalence that was given, or else that among the calls.
    pub(super) fn prevalence(&self) -> f64 {
        self.settings.prevalence.unwrap_or_else(|| self.tested_share())
    }

    /// The specificity and the sensitivity of two classes, if both were tested.
    pub(super) fn recalls(&self) -> Option<[f64; 2]> {
        let recall = |class: usize| {
            let size = self.count(|call| call.truth == class);
            let right = self.count(|call| call.truth == class && call.is_right());
            (size > 0 && self.has_two_classes).then(|| right as f64 / size as f64)
        };
        Some([recall(0)?, recall(1)?])
    }

    /// `None` without probabilities.
    pub(super) fn forecasts(&self) -> Option<Forecasts> {
        let mut events = Vec::new();
        for call in &self.calls {
            let happened = if self.has_two_classes { call.truth == 1 } else { call.is_right() };
            events.extend(call.probability.map(|probability| (probability, happened)));
        }
        (!events.is_empty()).then(|| Forecasts::new(&events, self.settings.prevalence))
    }
}
