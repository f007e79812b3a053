//! From the members' scores to calls.

use genebag_bagging::{Rule, Votes};
use genebag_core::Matrix;

use crate::Predictions;
use crate::ties::{Call, TieCount};

/// What is subtracted from the single classifier's score, and from each bagged member's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Thresholds {
    pub(crate) single: f64,
    pub(crate) bagged: f64,
}

/// For each two-class problem, samples by members; the first member is the single classifier.
#[derive(Clone, Debug)]
pub(crate) struct MemberScores(pub(crate) Vec<Matrix>);

impl MemberScores {
    /// `thresholds` has one for each problem, or none.
    pub(crate) fn subtract(&mut self, thresholds: &[Thresholds]) {
        for (scores, thresholds) in self.0.iter_mut().zip(thresholds) {
            for sample in 0..scores.rows() {
                if let [single, bagged @ ..] = scores.row_mut(sample) {
                    *single -= thresholds.single;
                    bagged.iter_mut().for_each(|score| *score -= thresholds.bagged);
                }
            }
        }
    }

    /// For each sample, the share of the bagged members whose own call is the given one.
    pub(crate) fn agreements(&self, calls: &[usize]) -> Vec<f64> {
        let bags = self.0[0].columns() - 1;
        let mut shares = Vec::new();
        for (sample, &called) in calls.iter().enumerate() {
            let agreeing = (1..=bags).filter(|&bag| self.own_call(sample, bag) == called).count();
            shares.push(if bags == 0 { 1.0 } else { agreeing as f64 / bags as f64 });
        }
        shares
    }

    /// Without the rule for ties, by which members that cannot decide would all seem to agree.
    fn own_call(&self, sample: usize, member: usize) -> usize {
        let score = |problem: usize| self.0[problem][(sample, member)];
        match self.0.len() {
            1 => usize::from(score(0) > 0.0),
            classes => (1..classes)
                .fold(0, |best, class| if score(class) > score(best) { class } else { best }),
        }
    }
}

/// An ensemble's scores of some samples, summed up batch by batch. Its size does not grow with the
/// number of bags.
#[derive(Clone, Default)]
pub(crate) struct EnsembleScores {
    /// Less the thresholds.
    sums: Sums,
    /// As the members gave them, if a threshold was moved. Probabilities come from these.
    unmoved: Option<Sums>,
}

impl EnsembleScores {
    /// Adds a batch of members. `thresholds` has one for each problem, or none.
    pub(crate) fn add(&mut self, batch: &MemberScores, thresholds: &[Thresholds]) {
        if thresholds.is_empty() {
            return self.sums.add(batch);
        }
        self.unmoved.get_or_insert_default().add(batch);
        let mut moved = batch.clone();
        moved.subtract(thresholds);
        self.sums.add(&moved);
    }

    /// The predictions of each of the rules. Without bags, every rule is the single classifier.
    pub(crate) fn predictions(&self, rules: &[Rule]) -> Vec<Predictions> {
        rules.iter().map(|&rule| self.by_rule(rule)).collect()
    }

    /// The predictions of one rule.
    pub(crate) fn by_rule(&self, rule: Rule) -> Predictions {
        let scores = self.sums.scores(rule);
        let calls = self.calls(rule, &scores).iter().map(|call| call.class).collect();
        Predictions::from_calls(calls, scores, self.unmoved.as_ref().map(|sums| sums.scores(rule)))
    }

    pub(crate) fn tie_count(&self, rule: Rule) -> TieCount {
        let mut count = TieCount::default();
        self.calls(rule, &self.sums.scores(rule)).into_iter().for_each(|call| count.add(call));
        count
    }

    fn calls(&self, rule: Rule, scores: &Matrix) -> Vec<Call> {
        // Votes tie between classes often, and `avg` settles that. It has no say in `single`.
        let averages = match rule {
            Rule::Single | Rule::Avg => scores,
            _ => &self.sums.scores(Rule::Avg),
        };
        let mut calls = Vec::new();
        for (scores, averages) in scores.iter_rows().zip(averages.iter_rows()) {
            calls.push(Call::new(scores, averages, self.unmoved.is_some()));
        }
        calls
    }
}

impl From<&MemberScores> for EnsembleScores {
    fn from(members: &MemberScores) -> Self {
        let mut scores = Self::default();
        scores.add(members, &[]);
        scores
    }
}

/// All that the rules need of the members so far.
#[derive(Clone, Default)]
struct Sums {
    /// The single classifier's scores: samples by two-class problems.
    single: Matrix,
    /// In the order of the values of `single`; empty without bags.
    votes: Vec<Votes>,
}

impl Sums {
    fn add(&mut self, batch: &MemberScores) {
        let (samples, problems) = (batch.0[0].rows(), batch.0.len());
        self.single = Matrix::zeros(samples, problems);
        if batch.0[0].columns() > 1 {
            self.votes.resize(samples * problems, Votes::default());
        }
        for (problem, scores) in batch.0.iter().enumerate() {
            for (sample, members) in scores.iter_rows().enumerate() {
                self.single[(sample, problem)] = members[0];
                if let Some(votes) = self.votes.get_mut(sample * problems + problem) {
                    votes.add(&members[1..]);
                }
            }
        }
    }

    /// Samples by two-class problems.
    fn scores(&self, rule: Rule) -> Matrix {
        let mut scores = self.single.clone();
        for (score, votes) in scores.as_mut_slice().iter_mut().zip(&self.votes) {
            *score = votes.decision().and_then(|decision| decision.score(rule)).unwrap_or(*score);
        }
        scores
    }
}
