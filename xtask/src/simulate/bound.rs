//! What a measured value has to meet.

use std::fmt;

/// The number of data sets that the bounds are stated for.
pub(super) const FULL_SIZE: usize = 200;

/// A value may stray by `slack` from the `ideal`, to the side or sides that would mislead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bound {
    ideal: f64,
    slack: f64,
    side: Side,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Side {
    Above,
    Below,
    Either,
}

impl Bound {
    pub(super) const CHANCE: Self = Self { ideal: 0.5, slack: 0.02, side: Side::Either };
    /// Batches that follow the class may cost accuracy, and must not add any.
    pub(super) const AT_MOST_CHANCE: Self = Self { side: Side::Above, ..Self::CHANCE };
    /// Of a loss in accuracy against the same samples without a batch effect.
    pub(super) const RECOVERED: Self = Self { ideal: 0.0, slack: 0.05, side: Side::Above };
    pub(super) const FALSE_ALARMS: Self = Self { ideal: 0.05, slack: 0.04, side: Side::Above };
    pub(super) const FALSE_FINDINGS: Self = Self { ideal: 0.02, slack: 0.0, side: Side::Above };
    pub(super) const FALSE_CLAIMS: Self = Self { ideal: 0.025, slack: 0.025, side: Side::Above };
    pub(super) const POWER: Self = Self { ideal: 1.0, slack: 0.2, side: Side::Below };
    pub(super) const COVERAGE: Self = Self { ideal: 0.95, slack: 0.05, side: Side::Below };
    pub(super) const CALIBRATION: Self = Self { ideal: 0.0, slack: 0.05, side: Side::Above };
    pub(super) const CONFIDENT: Self = Self { ideal: 0.0, slack: 0.05, side: Side::Above };
    /// What a target of 0.9 may reach: from 0.87 to 0.96.
    pub(super) const TARGET: Self = Self { ideal: 0.915, slack: 0.045, side: Side::Either };

    /// With fewer data sets, the slack grows as a standard error does.
    pub(super) fn for_size(self, data_sets: usize) -> Self {
        Self { slack: self.slack * (FULL_SIZE as f64 / data_sets as f64).sqrt(), ..self }
    }

    pub(super) fn admits(self, value: f64) -> bool {
        let excess = match self.side {
            Side::Above => value - self.ideal,
            Side::Below => self.ideal - value,
            Side::Either => (value - self.ideal).abs(),
        };
        // A share of data sets can lie exactly on the bound.
        excess <= self.slack + 1e-12
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.side {
            Side::Above => format!("≤ {:.3}", self.ideal + self.slack),
            Side::Below => format!("≥ {:.3}", self.ideal - self.slack),
            Side::Either => format!("{:.3} ± {:.3}", self.ideal, self.slack),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_admit_their_limit_and_nothing_past_it() {
        for (bound, limit, past) in [
            (Bound::CHANCE, 0.52, 0.521),
            (Bound::CHANCE, 0.48, 0.479),
            (Bound::FALSE_ALARMS, 0.09, 0.095),
            (Bound::POWER, 0.8, 0.795),
            (Bound::COVERAGE, 0.9, 0.895),
            (Bound::CALIBRATION, 0.05, 0.051),
        ] {
            let bound = bound.for_size(FULL_SIZE);
            assert!(bound.admits(limit) && !bound.admits(past), "{bound}");
            assert!(!bound.admits(f64::NAN), "{bound}");
        }
    }

    #[test]
    fn a_quarter_of_the_data_sets_doubles_the_slack() {
        let bound = Bound::COVERAGE.for_size(FULL_SIZE / 4);
        assert!(bound.admits(0.85) && !bound.admits(0.84));
    }
}
