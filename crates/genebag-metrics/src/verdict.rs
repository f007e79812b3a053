use std::fmt;

/// What a measured [`Difference`](crate::Difference) says of a claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// The claim stands.
    Holds,
    /// The measurements contradict the claim.
    DoesNotHold,
    /// The interval allows both the claim and its opposite.
    TooCloseToCall,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Holds => "holds",
            Self::DoesNotHold => "does not hold",
            Self::TooCloseToCall => "too close to call",
        })
    }
}
