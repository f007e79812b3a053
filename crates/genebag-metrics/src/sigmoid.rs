use crate::scores::class_sizes;
use crate::{Error, Mean};

const NEWTON_STEPS: usize = 200;
const HALVINGS: i32 = 40;

/// Platt's map from a score to the probability of the positive class:
/// 1 / (1 + exp(−(slope × score + intercept))).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sigmoid {
    slope: f64,
    intercept: f64,
}

impl Sigmoid {
    /// Takes known parameters.
    ///
    /// # Errors
    /// If the slope is negative, or either is not finite.
    pub fn new(slope: f64, intercept: f64) -> Result<Self, Error> {
        if (0.0..f64::INFINITY).contains(&slope) && intercept.is_finite() {
            Ok(Self { slope, intercept })
        } else {
            Err(Error::Parameters)
        }
    }

    /// Fits by maximum likelihood. The scores must be of samples that the classifier has not seen.
    ///
    /// Platt's smoothed targets keep the slope finite when the scores separate the classes. Scores
    /// that are no better than chance give a slope of 0. The probabilities do not depend on the
    /// scores' unit.
    ///
    /// # Errors
    /// Without one finite score for each sample, or with one class only.
    pub fn fit(scores: &[f64], positive: &[bool]) -> Result<Self, Error> {
        let (negatives, positives) = class_sizes(scores, positive).map_err(Error::Scores)?;
        let targets = [1.0 / (negatives + 2) as f64, 1.0 - 1.0 / (positives + 2) as f64];
        let target = |is: &bool| targets[usize::from(*is)];
        let prevalence = positive.iter().map(target).sum::<f64>() / positive.len() as f64;
        let flat = Self { slope: 0.0, intercept: (prevalence / (1.0 - prevalence)).ln() };

        // Scores are brought within ±1 before they are squared, then centred and scaled.
        let unit = scores.iter().fold(f64::MIN_POSITIVE, |unit, score| unit.max(score.abs()));
        let summary: Mean = scores.iter().map(|score| score / unit).collect();
        let centre = summary.mean().map_err(Error::Scores)?;
        let spread = summary.sd().map_err(Error::Scores)?;
        if spread < 16.0 * f64::EPSILON {
            return Ok(flat);
        }
        let standardised = scores.iter().map(|score| (score / unit - centre) / spread);
        let points: Vec<(f64, f64)> = standardised.zip(positive.iter().map(target)).collect();

        let best = flat.descend(&points);
        // The loss is convex, so if its minimum has a negative slope, the best allowed slope is 0.
        if best.slope <= 0.0 {
            return Ok(flat);
        }
        let slope = best.slope / spread;
        Self::new(slope / unit, best.intercept - slope * centre)
    }

    /// The slope, which is at least 0.
    pub fn slope(&self) -> f64 {
        self.slope
    }

    /// The log-odds at a score of 0.
    pub fn intercept(&self) -> f64 {
        self.intercept
    }

    /// The probability of the positive class. It need not be 0.5 at a score of 0.
    #[inline]
    pub fn probability(&self, score: f64) -> f64 {
        (1.0 + (-self.log_odds(score)).exp()).recip()
    }

    fn log_odds(&self, score: f64) -> f64 {
        self.slope * score + self.intercept
    }

    /// Newton's method, with each step halved until it lowers the loss.
    fn descend(mut self, points: &[(f64, f64)]) -> Self {
        let mut loss = self.cross_entropy(points);
        for _ in 0..NEWTON_STEPS {
            let Some((step, gain)) = self.newton_step(points) else { break };
            let moved = |length: f64| Self {
                slope: self.slope + length * step.slope,
                intercept: self.intercept + length * step.intercept,
            };
            // So near the minimum the loss cannot show a gain, and the full step is safe.
            if gain < 1e-13 * loss {
                return moved(1.0);
            }
            let mut trials = (0..HALVINGS)
                .map(|halvings| moved(0.5_f64.powi(halvings)))
                .map(|trial| (trial, trial.cross_entropy(points)));
            let Some(lower) = trials.find(|&(_, trial_loss)| trial_loss < loss) else { break };
            (self, loss) = lower;
        }
        self
    }

    fn cross_entropy(&self, points: &[(f64, f64)]) -> f64 {
        let term = |&(score, target): &(f64, f64)| {
            let odds = self.log_odds(score);
            odds.max(0.0) - target * odds + (-odds.abs()).exp().ln_1p()
        };
        points.iter().map(term).sum()
    }

    /// The step, and twice the fall in the loss that it predicts. `None` without curvature.
    fn newton_step(&self, points: &[(f64, f64)]) -> Option<(Self, f64)> {
        let [mut pull, mut score_pull, mut weight, mut first_moment, mut second_moment] = [0.0; 5];
        for &(score, target) in points {
            let probability = self.probability(score);
            let curvature = probability * (1.0 - probability);
            pull += target - probability;
            score_pull += (target - probability) * score;
            weight += curvature;
            first_moment += curvature * score;
            second_moment += curvature * score * score;
        }
        let determinant = weight * second_moment - first_moment * first_moment;
        let slope = (weight * score_pull - first_moment * pull) / determinant;
        let intercept = (second_moment * pull - first_moment * score_pull) / determinant;
        let gain = slope * score_pull + intercept * pull;
        (determinant > 0.0 && gain.is_finite()).then_some((Self { slope, intercept }, gain))
    }
}
