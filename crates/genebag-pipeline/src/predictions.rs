use genebag_core::{Error as Shape, Matrix};
use genebag_metrics::Sigmoid;

use crate::{Error, ties};

/// What one rule makes of some samples.
#[derive(Clone, Debug, PartialEq)]
pub struct Predictions {
    calls: Vec<usize>,
    scores: Matrix,
    /// The scores before a moved threshold was subtracted, until they give the probabilities.
    unmoved: Option<Matrix>,
    probabilities: Option<Vec<f64>>,
    agreements: Option<Vec<f64>>,
}

impl Predictions {
    /// Assembles predictions, such as stored ones.
    ///
    /// # Errors
    /// If the sizes differ, a call is no class, or a number is not finite.
    pub fn new(
        calls: Vec<usize>,
        scores: Matrix,
        probabilities: Option<Vec<f64>>,
    ) -> Result<Self, Error> {
        Shape::check_size("rows of scores", calls.len(), scores.rows())?;
        Shape::check_size(
            "probabilities",
            calls.len(),
            probabilities.as_ref().map_or(calls.len(), Vec::len),
        )?;
        Shape::check_indices(
            "class",
            &calls,
            if scores.columns() == 1 { 2 } else { scores.columns() },
        )?;
        if !scores
            .as_slice()
            .iter()
            .chain(probabilities.iter().flatten())
            .all(|number| number.is_finite())
        {
            return Err(Error::Fit("a score or probability is not finite".into()));
        }
        Ok(Self { calls, scores, unmoved: None, probabilities, agreements: None })
    }

    /// The class called for each sample.
    pub fn calls(&self) -> &[usize] {
        &self.calls
    }

    /// A row for each sample: the positive class's score or, beyond two classes, each class's.
    pub fn scores(&self) -> &Matrix {
        &self.scores
    }

    /// One sample's score: the positive class's or, beyond two classes, the called class's.
    /// Panics out of range.
    pub fn score(&self, sample: usize) -> f64 {
        match self.scores.row(sample) {
            [score] => *score,
            scores => scores[self.calls[sample]],
        }
    }

    /// The probability of the class that [`Self::score`] belongs to, where it was calibrated.
    /// It agrees with the call unless the threshold was moved.
    pub fn probabilities(&self) -> Option<&[f64]> {
        self.probabilities.as_deref()
    }

    /// The share of members that vote for the call, in a model's predictions. It is 1 without bags.
    pub fn agreements(&self) -> Option<&[f64]> {
        self.agreements.as_deref()
    }

    /// From the engine's own scores, which need no check.
    pub(crate) fn from_calls(calls: Vec<usize>, scores: Matrix, unmoved: Option<Matrix>) -> Self {
        Self { calls, scores, unmoved, probabilities: None, agreements: None }
    }

    pub(crate) fn set_agreements(&mut self, agreements: Vec<f64>) {
        self.agreements = Some(agreements);
    }

    /// The score that a two-class problem's sigmoid is given. No threshold moves it.
    pub(crate) fn lead(&self, sample: usize, problem: usize) -> f64 {
        ties::lead(self.unmoved.as_ref().unwrap_or(&self.scores).row(sample), problem)
    }

    /// Adds probabilities. None contradicts its call, unless the threshold was moved: such a
    /// threshold is meant to call a class that is not the most probable.
    pub(crate) fn calibrate(&mut self, sigmoid: Sigmoid) {
        let problems = self.scores.columns();
        let mut probabilities = Vec::new();
        for (sample, &call) in self.calls.iter().enumerate() {
            let problem = if problems == 1 { 0 } else { call };
            let probability = sigmoid.probability(self.lead(sample, problem));
            probabilities.push(match (problems, call) {
                _ if self.unmoved.is_some() => probability,
                (1, 1) => probability.max(0.5),
                (1, _) => probability.min(0.5),
                (classes, _) => probability.max(1.0 / classes as f64),
            });
        }
        (self.probabilities, self.unmoved) = (Some(probabilities), None);
    }
}
