//! From the members' scores to calls.

use genebag_bagging::{Decision, Rule, Votes};
use genebag_core::Matrix;

use crate::Predictions;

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
    /// For each sample, the share of the bagged members whose own call is the given one.
    pub(crate) fn agreements(&self, calls: &[usize]) -> Vec<f64> {
        let bags = self.0[0].columns() - 1;
        let mut shares = Vec::new();
        for (sample, &called) in calls.iter().enumerate() {
            let own_call =
                |member| call(self.0.len(), |problem| (self.0[problem][(sample, member)], 0.0));
            let agreeing = (1..=bags).filter(|&member| own_call(member) == called).count();
            shares.push(if bags == 0 { 1.0 } else { agreeing as f64 / bags as f64 });
        }
        shares
    }
}

/// An ensemble's scores of some samples, summed up batch by batch. Its size does not grow with the
/// number of bags.
#[derive(Clone, Default)]
pub(crate) struct EnsembleScores {
    /// The single classifier's scores: samples by two-class problems.
    single: Matrix,
    /// In the order of the values of `single`; empty without bags.
    votes: Vec<Votes>,
}

impl EnsembleScores {
    /// Adds a batch of members. `thresholds` has one for each problem, or none.
    pub(crate) fn add(&mut self, batch: &MemberScores, thresholds: &[Thresholds]) {
        let (samples, problems) = (batch.0[0].rows(), batch.0.len());
        self.single = Matrix::zeros(samples, problems);
        if batch.0[0].columns() > 1 {
            self.votes.resize(samples * problems, Votes::default());
        }
        let mut shifted = Vec::new();
        for (problem, scores) in batch.0.iter().enumerate() {
            for (sample, mut members) in scores.iter_rows().enumerate() {
                if let Some(thresholds) = thresholds.get(problem) {
                    members.clone_into(&mut shifted);
                    thresholds.subtract(&mut shifted);
                    members = &shifted;
                }
                self.single[(sample, problem)] = members[0];
                if let Some(votes) = self.votes.get_mut(sample * problems + problem) {
                    votes.add(&members[1..]);
                }
            }
        }
    }

    /// The predictions of each of the rules. Without bags, every rule is the single classifier.
    pub(crate) fn predictions(&self, rules: &[Rule]) -> Vec<Predictions> {
        let (samples, problems) = (self.single.rows(), self.single.columns());
        let decisions: Vec<Decision> = self.votes.iter().filter_map(Votes::decision).collect();
        let score = |sample: usize, problem: usize, rule| {
            let bagged = decisions.get(sample * problems + problem).and_then(|it| it.score(rule));
            bagged.unwrap_or_else(|| self.single[(sample, problem)])
        };
        let mut predictions = Vec::new();
        for &rule in rules {
            let scores =
                Matrix::from_fn(samples, problems, |sample, problem| score(sample, problem, rule));
            // Votes tie between classes often, and `avg` settles that.
            let calls = (0..samples).map(|sample| {
                call(problems, |problem| {
                    (scores[(sample, problem)], score(sample, problem, Rule::Avg))
                })
            });
            predictions.push(Predictions::from_calls(calls.collect(), scores));
        }
        predictions
    }

    /// The predictions of one rule.
    pub(crate) fn by_rule(&self, rule: Rule) -> Predictions {
        self.predictions(&[rule]).remove(0)
    }
}

impl From<&MemberScores> for EnsembleScores {
    fn from(members: &MemberScores) -> Self {
        let mut scores = Self::default();
        scores.add(members, &[]);
        scores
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
