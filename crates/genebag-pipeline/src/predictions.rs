use genebag_core::{Error as Shape, Matrix};
use genebag_metrics::Sigmoid;

use crate::decision::{DecisionSettings, at_prevalence};
use crate::{Error, ties};

/// What one rule makes of some samples.
#[derive(Clone, Debug, PartialEq)]
pub struct Predictions {
    calls: Vec<usize>,
    scores: Matrix,
    /// The scores before a moved threshold was subtracted, until they give the probabilities.
    unmoved: Option<Matrix>,
    probabilities: Option<Vec<f64>>,
    class_probabilities: Option<Matrix>,
    agreements: Option<Vec<f64>>,
    decision: DecisionSettings,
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
        Ok(Self { probabilities, ..Self::from_calls(calls, scores, None) })
    }

    /// Adds stored [`Self::class_probabilities`], row after row.
    ///
    /// # Errors
    /// Unless there is a number from 0 to 1 for each score.
    #[doc(hidden)]
    pub fn with_class_probabilities(mut self, values: Vec<f64>) -> Result<Self, Error> {
        if !values.iter().all(|value| (0.0..=1.0).contains(value)) {
            return Err(Error::Fit("a probability is not between 0 and 1".into()));
        }
        let (samples, classes) = (self.scores.rows(), self.scores.columns());
        self.class_probabilities = Some(Matrix::new(samples, classes, values)?);
        Ok(self)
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

    /// Beyond two classes, a row for each sample with each class's probability, where they were
    /// calibrated. A row sums to 1, and is largest for the call unless the threshold was moved.
    ///
    /// The call's entry may differ a little from [`Self::probabilities`], which is not divided by
    /// the sum over the classes.
    pub fn class_probabilities(&self) -> Option<&Matrix> {
        self.class_probabilities.as_ref()
    }

    /// The share of members that vote for the call, in a model's predictions. It is 1 without bags.
    pub fn agreements(&self) -> Option<&[f64]> {
        self.agreements.as_deref()
    }

    /// Whether a sample's call has at least the `min_probability` that was asked for. `None` if
    /// none was, or without probabilities. Panics out of range.
    pub fn is_confident(&self, sample: usize) -> Option<bool> {
        Some(self.call_probability(sample)? >= self.decision.min_probability?)
    }

    /// The probability that a sample's call is right. Panics out of range.
    #[doc(hidden)]
    pub fn call_probability(&self, sample: usize) -> Option<f64> {
        let probability = self.probabilities.as_ref()?[sample];
        let is_negative = self.scores.columns() == 1 && self.calls[sample] == 0;
        Some(if is_negative { 1.0 - probability } else { probability })
    }

    /// What [`Self::decide`] was given.
    #[doc(hidden)]
    pub fn decision(&self) -> DecisionSettings {
        self.decision
    }

    /// Takes on checked settings, once. `calibrated_at` has, for each sample, the prevalence at
    /// which its probability holds so far.
    #[doc(hidden)]
    pub fn decide(&mut self, settings: DecisionSettings, calibrated_at: &[f64]) {
        self.decision = settings;
        if let Some((probabilities, prevalence)) =
            self.probabilities.as_mut().zip(settings.prevalence)
        {
            for (probability, &earlier) in probabilities.iter_mut().zip(calibrated_at) {
                *probability = at_prevalence(*probability, earlier, prevalence);
            }
        }
    }

    /// From the engine's own scores, which need no check.
    pub(crate) fn from_calls(calls: Vec<usize>, scores: Matrix, unmoved: Option<Matrix>) -> Self {
        let (probabilities, class_probabilities, agreements) = (None, None, None);
        let decision = DecisionSettings::default();
        Self { calls, scores, unmoved, probabilities, class_probabilities, agreements, decision }
    }

    pub(crate) fn set_agreements(&mut self, agreements: Vec<f64>) {
        self.agreements = Some(agreements);
    }

    /// Takes the calls, scores and probabilities of these samples from the rows of `other`.
    pub(crate) fn replace(&mut self, samples: &[usize], other: &Self) {
        for (row, &sample) in samples.iter().enumerate() {
            self.calls[sample] = other.calls[row];
            self.scores.row_mut(sample).copy_from_slice(other.scores.row(row));
            if let (Some(own), Some(others)) = (&mut self.probabilities, &other.probabilities) {
                own[sample] = others[row];
            }
        }
    }

    /// The score that a two-class problem's sigmoid is given. No threshold moves it.
    pub(crate) fn lead(&self, sample: usize, problem: usize) -> f64 {
        ties::lead(self.unmoved.as_ref().unwrap_or(&self.scores).row(sample), problem)
    }

    /// Of two classes, each sample's [`Self::lead`].
    pub(crate) fn leads(&self) -> Vec<f64> {
        (0..self.calls.len()).map(|sample| self.lead(sample, 0)).collect()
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
        self.class_probabilities = (problems > 1).then(|| self.normalised_probabilities(sigmoid));
        (self.probabilities, self.unmoved) = (Some(probabilities), None);
    }

    /// The sigmoid of each class's lead, divided by their sum.
    fn normalised_probabilities(&self, sigmoid: Sigmoid) -> Matrix {
        let mut probabilities = Matrix::zeros(self.scores.rows(), self.scores.columns());
        for sample in 0..self.scores.rows() {
            let row = probabilities.row_mut(sample);
            for (class, probability) in row.iter_mut().enumerate() {
                // Above 0, so that there is a sum to divide by even if every sigmoid underflows.
                *probability = sigmoid.probability(self.lead(sample, class)).max(f64::MIN_POSITIVE);
            }
            let sum: f64 = row.iter().sum();
            row.iter_mut().for_each(|probability| *probability /= sum);
        }
        probabilities
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn class_probabilities(scores: &[f64], slope: f64, intercept: f64) -> Option<Vec<f64>> {
        let scores = Matrix::new(1, scores.len(), scores.to_vec()).unwrap();
        let mut predictions = Predictions::new(vec![0], scores, None).unwrap();
        predictions.calibrate(Sigmoid::new(slope, intercept).unwrap());
        predictions.class_probabilities().map(|all| all.row(0).to_vec())
    }

    #[test]
    fn each_class_gets_its_share_of_the_sigmoids() {
        // The leads are 1, −1 and −2, so the odds are 3, 1/3 and 1/9.
        let found = class_probabilities(&[0.5, -0.5, -1.5], 3_f64.ln(), 0.0).unwrap();
        for (found, sigmoid) in found.into_iter().zip([0.75, 0.25, 0.1]) {
            assert!((found - sigmoid / 1.1).abs() < 1e-15);
        }
    }

    #[test]
    fn classes_that_tie_are_equally_probable() {
        let found = class_probabilities(&[-1.0 - 9e-7, -1.0, -3.0], 1e6, 0.0).unwrap();
        assert_eq!(found[..2], [0.5, 0.5]);
    }

    #[test]
    fn sigmoids_that_all_underflow_still_give_probabilities() {
        assert_eq!(class_probabilities(&[1.0, 0.0, 0.0, 0.0], 1.0, -1e4), Some(vec![0.25; 4]));
    }

    #[test]
    fn two_classes_have_only_the_positive_one_s_probability() {
        assert_eq!(class_probabilities(&[-0.5], 1.0, 0.0), None);
    }
}
