use std::fmt;

/// How a sample gets its score. A score above 0 calls the positive class.
///
/// `Vote`, `Win` and `Max` always make the same call: the majority's, or `Avg`'s on a tie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// No bagging: the score of one classifier that was fitted on all training samples.
    Single,
    /// The mean of the members' calls as ±1 (equation 2). A tie among B members scores ±1/(2B).
    Vote,
    /// The mean of the members' scores (equation 3).
    Avg,
    /// The mean score of the members that won the vote (equation 3).
    Win,
    /// The score furthest from 0 among the members that won the vote (equation 3).
    Max,
}

impl Rule {
    /// Every rule, in the order of the tables.
    pub const ALL: &[Self] = &[Self::Single, Self::Vote, Self::Avg, Self::Win, Self::Max];

    pub(crate) fn names() -> String {
        Self::ALL.iter().map(|rule| rule.name()).collect::<Vec<_>>().join(", ")
    }

    /// The name in options and tables.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Single => "single",
            Self::Vote => "vote",
            Self::Avg => "avg",
            Self::Win => "win",
            Self::Max => "max",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
