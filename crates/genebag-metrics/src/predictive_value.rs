//! What a call means, by Bayes' rule.

use genebag_core::{Measure, Undefined};

use crate::Interval;

/// The share of the calls of one of two classes that are right: the positive or the negative
/// predictive value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PredictiveValue {
    /// The share of the samples that are of this class.
    pub prevalence: f64,
    /// The share of this class's samples that are called right.
    pub recall: f64,
    /// The share of the other class's samples that are called right.
    pub other_recall: f64,
}

impl PredictiveValue {
    /// Its value.
    ///
    /// # Errors
    /// If no sample is given this call.
    pub fn value(&self) -> Measure {
        let right = self.prevalence * self.recall;
        let wrong = (1.0 - self.prevalence) * (1.0 - self.other_recall);
        if right + wrong > 0.0 {
            Ok(right / (right + wrong))
        } else {
            Err(Undefined::because("no sample is called as this class"))
        }
    }

    /// Its 95% interval from those of the two recalls. The prevalence is taken as known.
    pub fn interval(&self, recall: Interval, other_recall: Interval) -> Option<Interval> {
        let value = self.value().ok()?;
        let (hits, false_calls) = (self.recall, 1.0 - self.other_recall);
        let least_ratio = lowest_ratio((hits, recall.low), (false_calls, 1.0 - other_recall.low));
        let least_inverse =
            lowest_ratio((false_calls, 1.0 - other_recall.high), (hits, recall.high));
        let odds = self.prevalence / (1.0 - self.prevalence);
        let low = odds * least_ratio / (1.0 + odds * least_ratio);
        Some(Interval { low: low.min(value), high: (odds / (odds + least_inverse)).max(value) })
    }
}

/// The lower limit of the ratio of two independent rates, from the numerator with its lower limit
/// and the denominator with its upper one.
///
/// It is the r at which top − r × bottom is as far above 0 as the two limits' distances add up to
/// in squares (MOVER-R). This form of the root also holds where a rate is 0.
fn lowest_ratio((top, low): (f64, f64), (bottom, high): (f64, f64)) -> f64 {
    let (constant, quadratic) = (low * (2.0 * top - low), high * (2.0 * bottom - high));
    if constant <= 0.0 {
        return 0.0;
    }
    let product = top * bottom;
    constant / (product + (product * product - constant * quadratic).max(0.0).sqrt())
}
