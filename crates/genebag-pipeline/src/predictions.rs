use genebag_bagging::{Decision, Rule};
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

/// What is subtracted from the single classifier's score, and from each bagged member's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Thresholds {
    pub(crate) single: f64,
    pub(crate) bagged: f64,
}

impl Thresholds {
    /// Shifts one sample's scores, or the biases that give them.
    pub(crate) fn subtract(self, members: &mut [f64]) {
        if let [single, bagged @ ..] = members {
            *single -= self.single;
            bagged.iter_mut().for_each(|score| *score -= self.bagged);
        }
    }
}

/// For each two-class problem, samples by members; the first member is the single classifier.
#[derive(Clone, Debug)]
pub(crate) struct MemberScores(pub(crate) Vec<Matrix>);

impl MemberScores {
    pub(crate) fn subtract(&mut self, thresholds: &[Thresholds]) {
        for (scores, thresholds) in self.0.iter_mut().zip(thresholds) {
            (0..scores.rows()).for_each(|sample| thresholds.subtract(scores.row_mut(sample)));
        }
    }

    /// The predictions of each of the rules.
    pub(crate) fn combine(&self, rules: &[Rule]) -> Vec<Predictions> {
        let (samples, problems) = (self.0[0].rows(), self.0.len());
        let decisions: Vec<Option<Decision>> = (0..samples * problems)
            .map(|at| Decision::from_scores(&self.0[at % problems].row(at / problems)[1..]))
            .collect();
        let score = |sample: usize, problem: usize, rule| {
            let bagged =
                decisions[sample * problems + problem].and_then(|decision| decision.score(rule));
            bagged.unwrap_or_else(|| self.0[problem][(sample, 0)])
        };
        let predict = |&rule: &Rule| {
            let scores =
                Matrix::from_fn(samples, problems, |sample, problem| score(sample, problem, rule));
            // Votes tie between classes often, and `avg` settles that.
            let call = |sample| {
                call(problems, |problem| {
                    (scores[(sample, problem)], score(sample, problem, Rule::Avg))
                })
            };
            Predictions {
                calls: (0..samples).map(call).collect(),
                scores,
                probabilities: None,
                agreements: None,
            }
        };
        rules.iter().map(predict).collect()
    }

    pub(crate) fn add_agreements(&self, predictions: &mut Predictions) {
        let bags = self.0[0].columns() - 1;
        let agreement = |(sample, &called): (usize, &usize)| {
            let own_call =
                |member| call(self.0.len(), |problem| (self.0[problem][(sample, member)], 0.0));
            let agreeing = (1..=bags).filter(|&member| own_call(member) == called).count();
            if bags == 0 { 1.0 } else { agreeing as f64 / bags as f64 }
        };
        predictions.agreements =
            Some(predictions.calls.iter().enumerate().map(agreement).collect());
    }
}

/// The class for the scores of the two-class problems, each with a second score that breaks ties.
fn call(problems: usize, score: impl Fn(usize) -> (f64, f64)) -> usize {
    match problems {
        1 => usize::from(score(0).0 > 0.0),
        _ => (1..problems)
            .fold(0, |best, class| if score(class) > score(best) { class } else { best }),
    }
}
