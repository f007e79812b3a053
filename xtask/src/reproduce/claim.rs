//! The rule that turns a paired difference into a verdict on a claim.

use genebag_metrics::{Difference, Verdict};

/// What a paper says of one result, set against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// Holds if the interval is above 0, and does not if it is below.
    Higher,
    Lower,
    /// Contradicted only by an interval above 0.
    NoGain,
    NoLoss,
    /// Contradicted only by an interval that leaves out 0.
    Level,
}

impl Claim {
    pub(super) fn verdict(self, difference: &Difference) -> Verdict {
        use Verdict::{DoesNotHold, Holds, TooCloseToCall};
        match (self, difference.better()) {
            (Self::Higher, higher) => higher,
            (Self::NoGain, _) => difference.no_gain(),
            (Self::Lower, TooCloseToCall) => TooCloseToCall,
            (Self::Lower, DoesNotHold)
            | (Self::NoLoss, Holds | TooCloseToCall)
            | (Self::Level, TooCloseToCall) => Holds,
            _ => DoesNotHold,
        }
    }

    /// Orders comparisons from the least favourable to the claim: by verdict, then by difference.
    pub(super) fn favour(self, difference: &Difference) -> (u8, f64) {
        let verdict = match self.verdict(difference) {
            Verdict::DoesNotHold => 0,
            Verdict::TooCloseToCall => 1,
            Verdict::Holds => 2,
        };
        let support = match self {
            Self::Higher | Self::NoLoss => difference.mean,
            Self::Lower | Self::NoGain => -difference.mean,
            Self::Level => -difference.mean.abs(),
        };
        (verdict, support)
    }
}

#[cfg(test)]
mod tests {
    use Verdict::{DoesNotHold, Holds, TooCloseToCall};

    use super::*;

    /// A hundred halves whose differences are `centre` ± 0.01, so the interval is about ± 0.02.
    fn around(centre: f64) -> Difference {
        Difference::corrected(&[centre - 0.01, centre + 0.01].repeat(50), 1.0).unwrap()
    }

    #[test]
    fn each_claim_meets_an_interval_above_around_and_below_zero() {
        let over_splits = [0.03, 0.015, -0.03].map(around);
        let on_one_split = [(8, 0), (3, 1), (0, 8)]
            .map(|(first, second)| Difference::mcnemar(first, second, 34).unwrap());
        for (claim, expected) in [
            (Claim::Higher, [Holds, TooCloseToCall, DoesNotHold]),
            (Claim::Lower, [DoesNotHold, TooCloseToCall, Holds]),
            (Claim::NoGain, [DoesNotHold, Holds, Holds]),
            (Claim::NoLoss, [Holds, Holds, DoesNotHold]),
            (Claim::Level, [DoesNotHold, Holds, DoesNotHold]),
        ] {
            for differences in [over_splits, on_one_split] {
                assert_eq!(differences.map(|own| claim.verdict(&own)), expected, "{claim:?}");
            }
        }
    }

    #[test]
    fn a_clear_loss_counts_against_a_claim_more_than_a_larger_unclear_one() {
        let unclear = Difference::corrected(&[-0.5, 0.3, -0.1], 1.0).unwrap();
        let clear = around(-0.03);
        assert!(unclear.mean < clear.mean);
        assert!(Claim::Higher.favour(&clear) < Claim::Higher.favour(&unclear));
        assert!(Claim::Higher.favour(&around(0.03)) < Claim::Higher.favour(&around(0.04)));
    }
}
