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
        if member_scores.is_empty() {
            return None;
        }
        let (chunks, rest) = member_scores.as_chunks::<LANES>();
        let tally = vectorised(
            #[inline(always)]
            || {
                let mut tally = Tally::default();
                for chunk in chunks {
                    tally.add(chunk);
                }
                // Zeros add nothing to any of the tallies.
                tally.add(&std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0.0)));
                tally
            },
        );
        Some(Self {
            members: member_scores.len() as f64,
            positive_votes: tally.positive_votes.iter().sum(),
            positive_sum: tally.positive_sum.iter().sum(),
            negative_sum: tally.negative_sum.iter().sum(),
            highest: tally.highest.into_iter().fold(0.0, |a, b| if a > b { a } else { b }),
            lowest: tally.lowest.into_iter().fold(0.0, |a, b| if a < b { a } else { b }),
        })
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

#[derive(Default)]
struct Tally {
    positive_votes: [f64; LANES],
    positive_sum: [f64; LANES],
    negative_sum: [f64; LANES],
    highest: [f64; LANES],
    lowest: [f64; LANES],
}

impl Tally {
    /// Each `if` compiles to a vector mask, maximum or minimum.
    #[inline(always)]
    fn add(&mut self, scores: &[f64; LANES]) {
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
