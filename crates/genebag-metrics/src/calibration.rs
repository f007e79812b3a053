use genebag_core::{Measure, Undefined};

const BINS: usize = 10;

/// How well probabilities match what happened, in ten bins of equal width.
///
/// A probability on the edge of two bins belongs to the lower one.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Calibration {
    bins: [Totals; BINS],
    squared_error: f64,
    out_of_range: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Totals {
    predicted: f64,
    observed: f64,
    count: usize,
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
        bin.observed += outcome;
        bin.count += 1;
        self.squared_error += (probability - outcome).powi(2);
    }

    /// The Brier score: the mean squared difference between probability and outcome.
    ///
    /// # Errors
    /// If there is no probability, or one was not between 0 and 1.
    pub fn brier(&self) -> Measure {
        Ok(self.squared_error / self.count()?)
    }

    /// The expected calibration error: the gap between a bin's predicted and observed rates,
    /// averaged over the events.
    ///
    /// # Errors
    /// If there is no probability, or one was not between 0 and 1.
    pub fn error(&self) -> Measure {
        let gaps: f64 = self.bins.iter().map(|bin| (bin.predicted - bin.observed).abs()).sum();
        Ok(gaps / self.count()?)
    }

    /// The bins that are not empty, from the lowest probabilities up.
    pub fn bins(&self) -> Vec<CalibrationBin> {
        let point = |&Totals { predicted, observed, count }: &Totals| CalibrationBin {
            predicted: predicted / count as f64,
            observed: observed / count as f64,
            count,
        };
        self.bins.iter().filter(|bin| bin.count > 0).map(point).collect()
    }

    fn count(&self) -> Measure {
        match self.bins.iter().map(|bin| bin.count).sum::<usize>() {
            _ if self.out_of_range => Err(Undefined::because("a probability is out of range")),
            0 => Err(Undefined::because("there are no probabilities")),
            count => Ok(count as f64),
        }
    }
}
