//! Probabilities beside what happened: their logistic calibration, and their net benefit.

use genebag_core::{Measure, Undefined};

use crate::Interval;
use crate::interval::Z;

/// Rounding gives 1 to any probability whose log odds are larger.
const MOST_LOG_ODDS: f64 = 36.0;
/// Log odds that differ by less are equal.
const ROUNDING: f64 = 1e-9;
const NEWTON_STEPS: usize = 200;
const HALVINGS: i32 = 60;

/// Events with the probabilities that they were given.
#[derive(Clone, Debug)]
pub struct Forecasts {
    events: Vec<Event>,
}

#[derive(Clone, Copy, Debug)]
struct Event {
    probability: f64,
    log_odds: f64,
    happened: bool,
    weight: f64,
}

/// A coefficient of a logistic regression.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Coefficient {
    /// Its estimate.
    pub value: f64,
    /// Its variance, times the number of events.
    unit_variance: f64,
}

impl Coefficient {
    /// Wald's 95% interval, if the events are worth so many independent ones.
    pub fn interval(&self, effective_size: f64) -> Option<Interval> {
        let reach = Z * (self.unit_variance / effective_size).sqrt();
        reach.is_finite().then_some(Interval { low: self.value - reach, high: self.value + reach })
    }
}

impl Forecasts {
    /// Takes each probability, and whether its event happened. With a `prevalence`, they are
    /// weighted so that this share happened.
    pub fn new(events: &[(f64, bool)], prevalence: Option<f64>) -> Self {
        let happened = events.iter().filter(|(_, happened)| *happened).count();
        let weights = outcome_weights(happened, events.len(), prevalence);
        let event = |&(probability, happened): &(f64, bool)| Event {
            probability,
            log_odds: (probability / (1.0 - probability)).ln().clamp(-MOST_LOG_ODDS, MOST_LOG_ODDS),
            happened,
            weight: weights[usize::from(happened)],
        };
        Self { events: events.iter().map(event).collect() }
    }

    /// The slope of the logistic regression of the outcomes on the log odds. Below 1 the
    /// probabilities are too extreme.
    ///
    /// # Errors
    /// If no finite slope fits best.
    pub fn calibration_slope(&self) -> Result<Coefficient, Undefined> {
        let [without, with] = self.ranges()?;
        if without.1.max(with.1) - without.0.min(with.0) <= ROUNDING {
            return Err(Undefined::because("all probabilities are equal"));
        }
        if without.1 <= with.0 || with.1 <= without.0 {
            return Err(Undefined::because("the probabilities separate the outcomes perfectly"));
        }
        // Centred log odds keep the two coefficients apart, and leave the slope as it is.
        let centre = self.mean(|event| event.log_odds);
        let line = self.fit(|event| (0.0, event.log_odds - centre));
        Ok(line[1])
    }

    /// What must be added to every log odds for the mean probability to be the observed share, also
    /// known as calibration in the large. Below 0 the probabilities are too high.
    ///
    /// # Errors
    /// If all outcomes are the same.
    pub fn calibration_intercept(&self) -> Result<Coefficient, Undefined> {
        self.ranges()?;
        Ok(self.fit(|event| (event.log_odds, 0.0))[0])
    }

    /// The net benefit of acting on every event whose probability is at least `threshold`.
    ///
    /// # Errors
    /// If all outcomes are the same.
    pub fn net_benefit(&self, threshold: f64) -> Measure {
        self.ranges()?;
        let share = |happened: bool| {
            self.mean(|it| f64::from(it.happened == happened && it.probability >= threshold))
        };
        Ok(net_benefit(share(true), share(false), threshold))
    }

    /// The least and the greatest log odds of the events that did not happen, and of the others.
    fn ranges(&self) -> Result<[(f64, f64); 2], Undefined> {
        let mut ranges = [(f64::INFINITY, f64::NEG_INFINITY); 2];
        for event in &self.events {
            if event.log_odds.is_nan() {
                return Err(Undefined::because("a probability is out of range"));
            }
            let (least, greatest) = &mut ranges[usize::from(event.happened)];
            (*least, *greatest) = (least.min(event.log_odds), greatest.max(event.log_odds));
        }
        match ranges.map(|(least, greatest)| least <= greatest) {
            [true, true] => Ok(ranges),
            [false, false] => Err(Undefined::because("there are no probabilities")),
            _ => Err(Undefined::because("all outcomes are the same")),
        }
    }

    fn mean(&self, value: impl Fn(&Event) -> f64) -> f64 {
        self.events.iter().map(|it| it.weight * value(it)).sum::<f64>() / self.events.len() as f64
    }

    /// The intercept and the slope of a logistic regression, by Newton's method. `terms` gives an
    /// event's offset and its x. Where every x is 0, so is the slope.
    fn fit(&self, terms: impl Fn(&Event) -> (f64, f64)) -> [Coefficient; 2] {
        let log_odds = |event: &Event, [intercept, slope]: [f64; 2]| {
            let (offset, x) = terms(event);
            offset + intercept + slope * x
        };
        let loss = |line| self.mean(|event| log_loss(log_odds(event, line), event.happened));
        let derivatives = |line| {
            let mut sums = Derivatives::default();
            self.events.iter().for_each(|it| sums.add(it, log_odds(it, line), terms(it).1));
            sums
        };
        // From far off, a step would overshoot to where the loss is a straight line.
        let mut line = [-self.mean(|event| terms(event).0), 0.0];
        for _ in 0..NEWTON_STEPS {
            let (step, before) = (derivatives(line).step(), loss(line));
            let moved = |length: f64| [0, 1].map(|at| line[at] + length * step[at]);
            let mut trials = (0..HALVINGS).map(|halvings| moved(0.5_f64.powi(halvings)));
            let Some(next) = trials.find(|&trial| loss(trial) <= before + 1e-14) else { break };
            line = next;
            if step[0].abs().max(step[1].abs()) < ROUNDING {
                break;
            }
        }
        let (variances, count) = (derivatives(line).variances(), self.events.len() as f64);
        [0, 1].map(|at| Coefficient { value: line[at], unit_variance: variances[at] * count })
    }
}

/// True positives less false ones, as shares of all samples (Vickers and Elkin 2006). To act at a
/// probability of `threshold` is to weigh a false positive by its odds.
pub fn net_benefit(true_positives: f64, false_positives: f64, threshold: f64) -> f64 {
    true_positives - false_positives * threshold / (1.0 - threshold)
}

/// The weight of an event that did not happen and of one that did. Their mean over all is 1.
pub fn outcome_weights(happened: usize, all: usize, prevalence: Option<f64>) -> [f64; 2] {
    match prevalence {
        Some(prevalence) if 0 < happened && happened < all => {
            let share = happened as f64 / all as f64;
            [(1.0 - prevalence) / (1.0 - share), prevalence / share]
        }
        _ => [1.0; 2],
    }
}

/// Minus the log-likelihood of one event, which does not overflow at large log odds.
pub fn log_loss(log_odds: f64, happened: bool) -> f64 {
    let against = if happened { -log_odds } else { log_odds };
    against.max(0.0) + (-against.abs()).exp().ln_1p()
}

/// Sums over the events, each times 1, x and x².
#[derive(Default)]
struct Derivatives {
    gradient: [f64; 2],
    information: [f64; 3],
    /// The variance of the gradient.
    noise: [f64; 3],
}

impl Derivatives {
    fn add(&mut self, event: &Event, log_odds: f64, x: f64) {
        let [probability, complement] = [-log_odds, log_odds].map(|it| (1.0 + it.exp()).recip());
        let residual = event.weight * if event.happened { complement } else { -probability };
        let curvature = event.weight * probability * complement;
        for (power, term) in [1.0, x, x * x].into_iter().enumerate() {
            self.information[power] += curvature * term;
            self.noise[power] += residual * residual * term;
        }
        self.gradient = [self.gradient[0] + residual, self.gradient[1] + residual * x];
    }

    /// The rows of the information's inverse.
    fn inverse(&self) -> [[f64; 2]; 2] {
        let [ones, mixed, squares] = self.information;
        if squares == 0.0 {
            return [[ones.recip(), 0.0], [0.0; 2]];
        }
        let determinant = ones * squares - mixed * mixed;
        [[squares, -mixed], [-mixed, ones]].map(|row| row.map(|it| it / determinant))
    }

    fn step(&self) -> [f64; 2] {
        self.inverse().map(|[first, second]| first * self.gradient[0] + second * self.gradient[1])
    }

    /// The sandwich estimate, which also holds for weighted events.
    fn variances(&self) -> [f64; 2] {
        let [ones, mixed, squares] = self.noise;
        self.inverse().map(|[a, b]| a * a * ones + 2.0 * a * b * mixed + b * b * squares)
    }
}
