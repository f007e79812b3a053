//! A threshold between two classes, from their scores alone.
//!
//! The standardised scores are taken as a mixture of two normal classes of equal spread, a fixed
//! distance apart. Only the positive class's share is then unknown, and it shows in the skew: a rare
//! class is a tail on its side. The threshold is midway between the classes' means, which is where
//! balanced accuracy is highest whatever the share.

use genebag_metrics::Mean;

use crate::ties::ROUNDING;

/// Fewer samples tell too little of a cohort's means and deviations.
pub(crate) const FEWEST_TO_ADAPT: usize = 10;
/// A sigmoid that is centred between the two classes gives the probability at equal shares.
pub(crate) const ADAPTED_PREVALENCE: f64 = 0.5;

/// The distance between the classes' means, in their standard deviations.
const SEPARATION: f64 = 2.0;
/// The shares that are weighed are the multiples of one over this, without 0 and 1.
const SHARE_STEPS: u32 = 20;
/// The training share counts as much as this many labelled samples of the new cohort would.
const PRIOR_SAMPLES: f64 = 4.0;

/// What is known of the positive class's share in the cohort. Either lies between 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Share {
    Known(f64),
    /// Unknown, but likelier to be near this one, which is the training set's.
    Near(f64),
}

/// Where the scores divide into the two classes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cut {
    /// In the scores' unit.
    pub(crate) threshold: f64,
    /// The positive share: the known one, or else its posterior mean.
    pub(crate) share: f64,
}

/// `None` if the scores do not vary, or one is not finite.
pub(crate) fn cut(scores: &[f64], share: Share) -> Option<Cut> {
    let summary: Mean = scores.iter().copied().collect();
    let (mean, sd) = (summary.mean().ok()?, summary.sd().ok().filter(|&sd| sd > ROUNDING)?);
    let standardised: Vec<f64> = scores.iter().map(|score| (score - mean) / sd).collect();
    let weighted = match share {
        Share::Known(share) => vec![(Mixture::new(share), 1.0)],
        Share::Near(training_share) => posterior(&standardised, training_share),
    };
    let (mut midpoint, mut share) = (0.0, 0.0);
    for (mixture, weight) in weighted {
        midpoint += weight * mixture.negative_mean.midpoint(mixture.positive_mean);
        share += weight * mixture.share;
    }
    Some(Cut { threshold: mean + sd * midpoint, share })
}

/// The mixture of each share, with weights that sum to 1.
fn posterior(standardised: &[f64], training_share: f64) -> Vec<(Mixture, f64)> {
    let mut weighted = Vec::new();
    for step in 1..SHARE_STEPS {
        let share = f64::from(step) / f64::from(SHARE_STEPS);
        let mixture = Mixture::new(share);
        let log_prior = PRIOR_SAMPLES
            * (training_share * share.ln() + (1.0 - training_share) * (1.0 - share).ln());
        let log_likelihood: f64 = standardised.iter().map(|&it| mixture.log_density(it)).sum();
        weighted.push((mixture, log_prior + log_likelihood));
    }
    // The likelihood of a large cohort underflows, but not its ratio to the highest.
    let highest = weighted.iter().map(|it| it.1).fold(f64::NEG_INFINITY, f64::max);
    let total: f64 = weighted.iter().map(|it| (it.1 - highest).exp()).sum();
    for (_, weight) in &mut weighted {
        *weight = (*weight - highest).exp() / total;
    }
    weighted
}

/// Two normal classes that together have mean 0 and variance 1.
struct Mixture {
    share: f64,
    negative_mean: f64,
    positive_mean: f64,
    sd: f64,
}

impl Mixture {
    fn new(share: f64) -> Self {
        let sd = (1.0 + share * (1.0 - share) * SEPARATION.powi(2)).sqrt().recip();
        let gap = SEPARATION * sd;
        Self { share, negative_mean: -share * gap, positive_mean: (1.0 - share) * gap, sd }
    }

    /// Up to a constant. Summed on the log scale, where a far outlier does not underflow.
    fn log_density(&self, value: f64) -> f64 {
        let term = |share: f64, mean: f64| share.ln() - 0.5 * ((value - mean) / self.sd).powi(2);
        let negative = term(1.0 - self.share, self.negative_mean);
        let positive = term(self.share, self.positive_mean);
        negative.max(positive) + (-(negative - positive).abs()).exp().ln_1p() - self.sd.ln()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SCORES: [f64; 12] = [-1.9, -1.4, -1.3, -1.1, -1.0, -0.8, -0.7, -0.6, -0.2, 0.1, 1.2, 2.3];

    /// Evenly spaced quantiles of a logistic distribution of variance 1, which is nearly normal.
    fn class(size: usize, mean: f64) -> impl Iterator<Item = f64> {
        (0..size).map(move |rank| {
            let below = (rank as f64 + 0.5) / size as f64;
            mean + (below / (1.0 - below)).ln() * 3_f64.sqrt() / std::f64::consts::PI
        })
    }

    /// The expected values are from a Python script that multiplies `statistics.NormalDist`'s
    /// densities, in the scores' own unit and without logarithms.
    #[test]
    fn the_cut_matches_a_direct_calculation() {
        for (training_share, threshold, share) in [
            (0.5, -0.187205607723, 0.354679254357),
            (0.1, 0.117352269534, 0.205481570309),
            (0.8, -0.655774815121, 0.599425850531),
        ] {
            let found = cut(&SCORES, Share::Near(training_share)).unwrap();
            assert!((found.threshold - threshold).abs() < 1e-11, "{found:?}");
            assert!((found.share - share).abs() < 1e-11, "{found:?}");
        }
    }

    #[test]
    fn a_known_share_gives_the_closed_form() {
        // The mean is 3 and the deviation 2; at π = 0.2, σ = 1/√1.64 and the midpoint is 0.6σ.
        let at = |share| cut(&[1.0, 3.0, 5.0], Share::Known(share)).unwrap().threshold;
        assert!((at(0.2) - (3.0 + 1.2 / 1.64_f64.sqrt())).abs() < 1e-14);
        assert_eq!(at(0.5), 3.0);
    }

    #[test]
    fn a_large_cohort_overrules_the_training_share() {
        for positives in [3000, 17_000] {
            let scores: Vec<f64> =
                class(20_000 - positives, 4.0).chain(class(positives, 6.0)).collect();
            let found = cut(&scores, Share::Near(0.5)).unwrap();
            assert!((found.share - positives as f64 / 20_000.0).abs() < 0.06, "{found:?}");
            assert!((found.threshold - 5.0).abs() < 0.2, "{found:?}");
        }
    }

    #[test]
    fn the_cut_follows_the_scores_unit_and_direction() {
        let plain = cut(&SCORES, Share::Near(0.3)).unwrap();
        let mirrored = cut(&SCORES.map(|score| 7.0 - 100.0 * score), Share::Near(0.7)).unwrap();
        assert!((mirrored.threshold - (7.0 - 100.0 * plain.threshold)).abs() < 1e-10);
        assert!((mirrored.share + plain.share - 1.0).abs() < 1e-12);
    }

    #[test]
    fn a_far_outlier_leaves_the_cut_finite() {
        let scores: Vec<f64> = class(5000, 0.0).chain([1e9]).collect();
        assert!(cut(&scores, Share::Near(0.5)).unwrap().threshold.is_finite());
    }

    #[test]
    fn scores_that_do_not_vary_have_no_cut() {
        for scores in [&[][..], &[1.0], &[-1.0, -1.0 + 1e-12, -1.0], &[0.0, 1.0, f64::NAN]] {
            assert_eq!(cut(scores, Share::Near(0.5)), None);
        }
    }
}
