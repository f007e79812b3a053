use genebag_core::vectorised;

use crate::Rule;

/// Independent running sums. Their number is fixed, so a score is the same on every CPU.
const LANES: usize = 8;

/// What the members of an ensemble say about one sample, summed up for every [`Rule`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    members: f64,
    positive_votes: f64,
    positive_sum: f64,
    negative_sum: f64,
    highest: f64,
    lowest: f64,
}

impl Decision {
    /// Sums up one score from each member, or gives `None` if there are none. A member that scores
    /// exactly 0 votes for the negative class.
    pub fn from_scores(member_scores: &[f64]) -> Option<Self> {
        let mut votes = Votes::default();
        votes.add(member_scores);
        votes.decision()
    }

    /// The ensemble's score under `rule`, or `None` for [`Rule::Single`], which needs no ensemble.
    #[inline]
    pub fn score(&self, rule: Rule) -> Option<f64> {
        let negative_votes = self.members - self.positive_votes;
        let sum = self.positive_sum + self.negative_sum;
        let mut lead = self.positive_votes - negative_votes;
        if lead == 0.0 {
            lead = if sum > 0.0 { 0.5 } else { -0.5 };
        }
        Some(match rule {
            Rule::Single => return None,
            Rule::Vote => lead / self.members,
            Rule::Avg => sum / self.members,
            Rule::Win if lead > 0.0 => self.positive_sum / self.positive_votes,
            Rule::Win => self.negative_sum / negative_votes,
            Rule::Max if lead > 0.0 => self.highest,
            Rule::Max => self.lowest,
        })
    }

    /// The share of the members that vote for the positive class.
    #[inline]
    pub fn share_positive(&self) -> f64 {
        self.positive_votes / self.members
    }
}

/// Running sums of the members' scores for one sample, which take the members a batch at a time.
///
/// Batches whose sizes are multiples of 8 give the same bits as [`Decision::from_scores`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Votes {
    members: usize,
    positive_votes: [f64; LANES],
    positive_sum: [f64; LANES],
    negative_sum: [f64; LANES],
    highest: [f64; LANES],
    lowest: [f64; LANES],
}

impl Votes {
    /// Adds one score from each of some further members.
    pub fn add(&mut self, member_scores: &[f64]) {
        let (chunks, rest) = member_scores.as_chunks::<LANES>();
        *self = vectorised(
            #[inline(always)]
            || {
                // A copy of its own lets the compiler keep the sums in registers.
                let mut sums = *self;
                for chunk in chunks {
                    sums.add_lanes(chunk);
                }
                // Zeros add nothing to any of the sums.
                sums.add_lanes(&std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0.0)));
                sums
            },
        );
        self.members += member_scores.len();
    }

    /// What the members so far say, or `None` if there are none.
    pub fn decision(&self) -> Option<Decision> {
        (self.members > 0).then(|| Decision {
            members: self.members as f64,
            positive_votes: self.positive_votes.iter().sum(),
            positive_sum: self.positive_sum.iter().sum(),
            negative_sum: self.negative_sum.iter().sum(),
            highest: self.highest.into_iter().fold(0.0, |a, b| if a > b { a } else { b }),
            lowest: self.lowest.into_iter().fold(0.0, |a, b| if a < b { a } else { b }),
        })
    }

    /// Each `if` compiles to a vector mask, maximum or minimum.
    #[inline(always)]
    fn add_lanes(&mut self, scores: &[f64; LANES]) {
        for (lane, &score) in scores.iter().enumerate() {
            let above = if score > 0.0 { score } else { 0.0 };
            self.positive_votes[lane] += if score > 0.0 { 1.0 } else { 0.0 };
            self.positive_sum[lane] += above;
            self.negative_sum[lane] += score - above;
            self.highest[lane] =
                if self.highest[lane] > score { self.highest[lane] } else { score };
            self.lowest[lane] = if self.lowest[lane] < score { self.lowest[lane] } else { score };
        }
    }
}
