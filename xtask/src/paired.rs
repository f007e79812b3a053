//! One method against another over several profiles, each of which counts once.

use anyhow::ensure;
use genebag_metrics::{Difference, Mean};

/// A difference below this is rounding, and so a tie.
const TIE: f64 = 1e-12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Paired {
    /// Each side's mean.
    pub(crate) means: [f64; 2],
    /// The first minus the second, with Student's 95% interval.
    pub(crate) difference: Difference,
    pub(crate) standard_error: f64,
    /// The profiles on which the first is higher.
    pub(crate) wins: usize,
    pub(crate) losses: usize,
}

impl Paired {
    /// From each side's value on the same profiles.
    pub(crate) fn of(first: &[f64], second: &[f64]) -> anyhow::Result<Self> {
        ensure!(first.len() == second.len(), "the two sides have different profiles");
        ensure!(first.len() >= 2, "a standard error needs at least two profiles");
        let differences: Vec<f64> = first.iter().zip(second).map(|(a, b)| a - b).collect();
        let summary = |values: &[f64]| values.iter().copied().collect::<Mean>();
        Ok(Self {
            means: [summary(first).mean()?, summary(second).mean()?],
            // Profiles share no training samples, so there is no overlap to correct for.
            difference: Difference::corrected(&differences, 0.0)?,
            standard_error: summary(&differences).sd()? / (differences.len() as f64).sqrt(),
            wins: differences.iter().filter(|&&difference| difference > TIE).count(),
            losses: differences.iter().filter(|&&difference| difference < -TIE).count(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Paired;

    /// Student's sleep data (Biometrika 1908), and the values of R's paired `t.test`.
    #[test]
    fn it_agrees_with_the_paired_t_test() {
        let first = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
        let second = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0];
        let paired = Paired::of(&first, &second).unwrap();
        for (found, known) in [
            (paired.means[0], 2.33),
            (paired.means[1], 0.75),
            (paired.difference.mean, 1.58),
            (paired.standard_error, 0.388_958_7),
            (paired.difference.interval.low, 0.700_114_2),
            (paired.difference.interval.high, 2.459_885_8),
            (paired.difference.p_value, 0.002_832_9),
        ] {
            assert!((found - known).abs() < 1e-6, "{found} is not {known}");
        }
        assert_eq!((paired.wins, paired.losses), (9, 0));
    }

    #[test]
    fn rounding_is_neither_a_win_nor_a_loss() {
        let paired = Paired::of(&[0.1 + 0.2, 0.3, 0.5], &[0.3, 0.1 + 0.2, 0.6]).unwrap();
        assert_eq!((paired.wins, paired.losses), (0, 1));
    }

    #[test]
    fn one_profile_or_unequal_sides_are_an_error() {
        assert!(Paired::of(&[0.5], &[0.4]).is_err());
        assert!(Paired::of(&[0.5, 0.6, 0.7], &[0.4, 0.5]).is_err());
    }
}
