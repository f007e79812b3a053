use genebag_core::{Measure, Undefined};

use crate::forecasts::outcome_weights;

const BINS: usize = 10;

/// How well probabilities match what happened, in ten bins of equal width.
///
/// A probability on the edge of two bins belongs to the lower one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Calibration {
    bins: [Totals; BINS],
    squared_error: f64,
    /// The part of it from the events that happened.
    squared_error_if_happened: f64,
    prevalence: Option<f64>,
    out_of_range: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Totals {
    predicted: f64,
    /// The part of it from the events that happened.
    predicted_if_happened: f64,
    observed: f64,
    count: usize,
}

impl Totals {
    /// The sums of the probabilities, of the outcomes and of the weights, given the weight of an
    /// event that did not happen and of one that did.
    fn weighted(&self, weights: [f64; 2]) -> [f64; 3] {
        [
            reweighted(self.predicted, self.predicted_if_happened, weights),
            weights[1] * self.observed,
            reweighted(self.count as f64, self.observed, weights),
        ]
    }
}

/// Weights of 1 leave the sum as it is, to the last bit.
fn reweighted(sum: f64, part_that_happened: f64, [without, with]: [f64; 2]) -> f64 {
    without * sum + (with - without) * part_that_happened
}

/// One point of a calibration plot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CalibrationBin {
    /// The mean probability.
    pub predicted: f64,
    /// The share of the events that happened.
    pub observed: f64,
    /// The number of events.
    pub count: usize,
}

impl Calibration {
    /// Takes in the probability that an event was given, and whether it happened.
    pub fn add(&mut self, probability: f64, happened: bool) {
        if !(0.0..=1.0).contains(&probability) {
            self.out_of_range = true;
            return;
        }
        let outcome = f64::from(happened);
        let bin = &mut self.bins[((probability * BINS as f64).ceil() as usize).saturating_sub(1)];
        bin.predicted += probability;
        bin.predicted_if_happened += outcome * probability;
        bin.observed += outcome;
        bin.count += 1;
        self.squared_error += (probability - outcome).powi(2);
        self.squared_error_if_happened += outcome * (probability - outcome).powi(2);
    }

    /// Weighs the events, in every measure and bin, so that this share of them happened.
    #[doc(hidden)]
    pub fn weigh_to(&mut self, prevalence: Option<f64>) {
        self.prevalence = prevalence;
    }

    /// The Brier score: the mean squared difference between probability and outcome.
    ///
    /// # Errors
    /// If there is no probability, or one was not between 0 and 1.
    pub fn brier(&self) -> Measure {
        let sum = reweighted(self.squared_error, self.squared_error_if_happened, self.weights());
        Ok(sum / self.count()?)
    }

    /// The expected calibration error: the gap between a bin's predicted and observed rates,
    /// averaged over the events.
    ///
    /// # Errors
    /// If there is no probability, or one was not between 0 and 1.
    pub fn error(&self) -> Measure {
        let sums = self.bins.iter().map(|bin| bin.weighted(self.weights()));
        let gaps: f64 = sums.map(|[predicted, observed, _]| (predicted - observed).abs()).sum();
        Ok(gaps / self.count()?)
    }

    /// The bins that are not empty, from the lowest probabilities up.
    pub fn bins(&self) -> Vec<CalibrationBin> {
        let point = |bin: &Totals| {
            let [predicted, observed, weight] = bin.weighted(self.weights());
            let (predicted, observed) = (predicted / weight, observed / weight);
            CalibrationBin { predicted, observed, count: bin.count }
        };
        self.bins.iter().filter(|bin| bin.count > 0).map(point).collect()
    }

    fn weights(&self) -> [f64; 2] {
        let happened = self.bins.iter().map(|bin| bin.observed as usize).sum();
        outcome_weights(happened, self.bins.iter().map(|bin| bin.count).sum(), self.prevalence)
    }

    fn count(&self) -> Measure {
        match self.bins.iter().map(|bin| bin.count).sum::<usize>() {
            _ if self.out_of_range => Err(Undefined::because("a probability is out of range")),
            0 => Err(Undefined::because("there are no probabilities")),
            count => Ok(count as f64),
        }
    }
}
