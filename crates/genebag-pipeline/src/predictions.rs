use genebag_core::{Error as Shape, Matrix};
use genebag_metrics::Sigmoid;

use crate::Error;

/// What one rule makes of some samples.
#[derive(Clone, Debug, PartialEq)]
pub struct Predictions {
    calls: Vec<usize>,
    scores: Matrix,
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
        Ok(Self { calls, scores, probabilities, agreements: None })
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
    pub fn probabilities(&self) -> Option<&[f64]> {
        self.probabilities.as_deref()
    }

    /// The share of members that vote for the call, in a model's predictions. It is 1 without bags.
    pub fn agreements(&self) -> Option<&[f64]> {
        self.agreements.as_deref()
    }

    /// From the engine's own scores, which need no check.
    pub(crate) fn from_calls(calls: Vec<usize>, scores: Matrix) -> Self {
        Self { calls, scores, probabilities: None, agreements: None }
    }

    pub(crate) fn set_agreements(&mut self, agreements: Vec<f64>) {
        self.agreements = Some(agreements);
    }

    /// The score that a two-class problem's sigmoid is given. Beyond two classes it is the lead over
    /// the best other class, since a low score still wins where the others are lower.
    pub(crate) fn lead(&self, sample: usize, problem: usize) -> f64 {
        let scores = self.scores.row(sample);
        let others = scores[..problem].iter().chain(&scores[problem + 1..]);
        scores[problem] - others.copied().reduce(f64::max).unwrap_or(0.0)
    }

    /// Adds probabilities, of which none contradicts its call.
    pub(crate) fn calibrate(&mut self, sigmoid: Sigmoid) {
        let probability = |(sample, &call): (usize, &usize)| {
            let of = |problem| sigmoid.probability(self.lead(sample, problem));
            match (self.scores.columns(), call) {
                (1, 1) => of(0).max(0.5),
                (1, _) => of(0).min(0.5),
                (classes, _) => of(call).max(1.0 / classes as f64),
            }
        };
        self.probabilities = Some(self.calls.iter().enumerate().map(probability).collect());
    }
}
