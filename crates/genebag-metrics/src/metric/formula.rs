//! What a validation needs to know of a metric in order to compute it and its interval.

use genebag_core::Measure;

use crate::{Calibration, ClassErrors, Confusion, Separation};

/// What a metric is computed from, and how.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Formula {
    /// From the calls and the true classes.
    Calls(fn(&Confusion) -> Measure),
    /// From the calls, for the negative (0) or the positive (1) class, which the function is given.
    /// It does not apply to more than two classes.
    OneClass(usize, fn(&Confusion, usize) -> Measure),
    /// From the calls, once for each class. It applies only to more than two classes.
    EachClass(fn(&Confusion, usize) -> Measure),
    /// From the scores of a two-class problem. Several classes take the mean over their problems.
    Scores(fn(&Scored<'_>) -> Measure),
    /// From the probabilities, and whether their events happened.
    Probabilities(fn(&Calibration) -> Measure),
    /// From every class's probability. It applies only to more than two classes.
    ClassProbabilities(fn(&ClassErrors) -> Measure),
    /// From more than the test samples' predictions, so the validation supplies the value itself.
    Supplied,
}

/// The scores of a two-class problem, with the truth.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Scored<'a> {
    /// Each sample's score.
    pub scores: &'a [f64],
    /// Whether each sample is of the positive class.
    pub positive: &'a [bool],
    /// Measured once, since its three metrics share one sorting of the scores.
    pub separation: Separation,
}

impl<'a> Scored<'a> {
    /// Takes one score for each sample.
    pub fn new(scores: &'a [f64], positive: &'a [bool]) -> Self {
        Self { scores, positive, separation: Separation::of(scores, positive) }
    }
}

/// The number of independent trials that a metric is worth in [Wilson's interval](crate::wilson).
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectiveSize {
    /// That of all tested samples.
    All,
    /// The size at which one rate has the variance of the mean of the classes' rates.
    Balanced,
    /// That of the class which the formula is given.
    OwnClass,
    /// Those of the two sides whose pairs make an AUC, for Newcombe's interval instead.
    Pairs,
}
