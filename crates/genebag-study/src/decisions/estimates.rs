//! The metrics, with their intervals.

use genebag_core::{Measure, Undefined};
use genebag_metrics::{Coefficient, Interval, Metric, PredictiveValue, wilson};

use super::tested::TestedCalls;

/// One metric of some calls.
pub(crate) struct Estimate {
    pub(crate) metric: Metric,
    pub(crate) value: Measure,
    pub(crate) interval: Option<Interval>,
    /// The number of calls behind it.
    pub(crate) n: usize,
    /// The prevalence that it assumes, if one was given.
    pub(crate) prevalence: Option<f64>,
}

/// A class's recall as it is reported, with its interval.
pub(crate) type Recall = (f64, Interval);

impl TestedCalls {
    /// In the order of the table of metrics. `recalls` are the specificity and the sensitivity, and
    /// the calls are worth `effective_size` independent ones.
    pub(crate) fn estimates(
        &self,
        recalls: [Option<Recall>; 2],
        effective_size: f64,
    ) -> Vec<Estimate> {
        let mut estimates = Vec::new();
        if self.has_two_classes {
            estimates.push(self.predictive_value(Metric::PPV, 1, recalls));
            estimates.push(self.predictive_value(Metric::NPV, 0, recalls));
        }
        if let Some(forecasts) = self.forecasts() {
            let estimate = |metric, fit: Result<Coefficient, Undefined>| Estimate {
                metric,
                value: fit.map(|it| it.value),
                interval: fit.ok().and_then(|it| it.interval(effective_size)),
                n: self.count(|call| call.call_probability.is_some()),
                prevalence: self.settings.prevalence,
            };
            estimates.push(estimate(Metric::CALIBRATION_SLOPE, forecasts.calibration_slope()));
            estimates
                .push(estimate(Metric::CALIBRATION_INTERCEPT, forecasts.calibration_intercept()));
        }
        if self.settings.min_probability.is_some() {
            estimates.extend(self.confidence(effective_size));
        }
        estimates
    }

    fn predictive_value(
        &self,
        metric: Metric,
        class: usize,
        recalls: [Option<Recall>; 2],
    ) -> Estimate {
        let (mut value, mut interval) =
            (Err(Undefined::because("a class has no test sample")), None);
        if let Some(((recall, own), (other_recall, other))) = recalls[class].zip(recalls[1 - class])
        {
            let prevalence = if class == 1 { self.prevalence() } else { 1.0 - self.prevalence() };
            let predictive = PredictiveValue { prevalence, recall, other_recall };
            (value, interval) = (predictive.value(), predictive.interval(own, other));
        }
        let n = self.count(|call| call.call == class);
        Estimate { metric, value, interval, n, prevalence: self.settings.prevalence }
    }

    /// Like the success, these count the samples as they are, whatever the prevalence.
    fn confidence(&self, effective_size: f64) -> [Estimate; 2] {
        let judged = self.count(|call| call.is_confident.is_some());
        let confident = self.count(|call| call.is_confident == Some(true));
        let right = self.count(|call| call.is_confident == Some(true) && call.is_right());
        let rate = |metric, part: usize, n: usize| {
            let value = match (judged, n) {
                (0, _) => Err(Undefined::because("there are no probabilities")),
                (_, 0) => Err(Undefined::because("no call is confident")),
                _ => Ok(part as f64 / n as f64),
            };
            let size = effective_size * n as f64 / self.calls.len() as f64;
            let interval = value.and_then(|rate| wilson(rate, size)).ok();
            Estimate { metric, value, interval, n, prevalence: None }
        };
        [
            rate(Metric::SHARE_CONFIDENT, confident, judged),
            rate(Metric::SUCCESS_CONFIDENT, right, confident),
        ]
    }
}
