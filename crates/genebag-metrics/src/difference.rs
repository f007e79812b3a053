use genebag_core::{Labels, Measure, Seed, Undefined};

use crate::distribution::{LEVEL, binomial_tail, lowest_rate, t_critical, t_two_sided};
use crate::interval::Z;
use crate::mean::finite;
use crate::{Interval, Mean, Verdict};

const RESAMPLES: usize = 2000;
/// With fewer defined resamples, the ends of the interval rest on two or three values each.
const FEWEST_RESAMPLES: usize = 100;

/// A measure of one classifier minus that of another, on the same test samples.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    /// The first minus the second.
    pub mean: f64,
    /// Its 95% interval.
    pub interval: Interval,
    /// The two-sided p-value for there being no difference.
    pub p_value: f64,
}

impl Difference {
    /// From one difference for each split, by Nadeau and Bengio's corrected t-test, which allows
    /// for the overlap of the training sets. Equal differences give an interval of one point.
    ///
    /// # Errors
    /// If there are fewer than two differences, one is not finite, or the ratio of the test size
    /// to the training size is negative or not finite.
    pub fn corrected(differences: &[f64], test_to_train_ratio: f64) -> Result<Self, Undefined> {
        if differences.len() < 2 {
            return Err(Undefined::because("the comparison needs at least two splits"));
        }
        if !(0.0..f64::INFINITY).contains(&test_to_train_ratio) {
            return Err(Undefined::because("the ratio of test to training samples is not valid"));
        }
        let summary: Mean = differences.iter().copied().collect();
        let (mean, count) = (summary.mean()?, differences.len() as f64);
        let standard_error = finite(summary.sd()? * (count.recip() + test_to_train_ratio).sqrt())?;
        Ok(Self::by_student(mean, standard_error, count - 1.0))
    }

    /// As [`Self::corrected`], from each split's difference and its positive weight. Unequal
    /// weights count as fewer splits, by Kish's formula.
    ///
    /// # Errors
    /// As [`Self::corrected`].
    #[doc(hidden)]
    pub fn weighted(splits: &[(f64, f64)], test_to_train_ratio: f64) -> Result<Self, Undefined> {
        let (differences, weights): (Vec<f64>, Vec<f64>) = splits.iter().copied().unzip();
        let plain = Self::corrected(&differences, test_to_train_ratio)?;
        if weights.iter().all(|&weight| weight == weights[0]) {
            return Ok(plain);
        }
        let total: f64 = weights.iter().sum();
        let count = total * total / weights.iter().map(|weight| weight * weight).sum::<f64>();
        let mean = splits.iter().map(|(value, weight)| value * weight).sum::<f64>() / total;
        let squares: f64 =
            splits.iter().map(|(value, weight)| weight * (value - mean).powi(2)).sum();
        let variance = squares / total * count / (count - 1.0);
        let standard_error = finite((variance * (count.recip() + test_to_train_ratio)).sqrt())?;
        Ok(Self::by_student(mean, standard_error, (count - 1.0).max(1.0)))
    }

    fn by_student(mean: f64, standard_error: f64, freedom: f64) -> Self {
        let reach = t_critical(freedom) * standard_error;
        let t = if mean == 0.0 { 0.0 } else { mean / standard_error };
        Self {
            mean,
            interval: Interval { low: mean - reach, high: mean + reach },
            p_value: t_two_sided(t, freedom),
        }
    }

    /// The difference in success on one split of `total` test samples, by McNemar's exact test.
    ///
    /// The interval is Clopper and Pearson's for the samples that only one classifier gets right,
    /// scaled by their share. That takes the share as known, and has no width if they never
    /// disagree, so it is widened to hold Bonett and Price's interval. It leaves out 0 exactly when
    /// the p-value is below 0.05.
    ///
    /// # Errors
    /// If `total` is 0, or less than the two counts together.
    pub fn mcnemar(
        only_first_right: usize,
        only_second_right: usize,
        total: usize,
    ) -> Result<Self, Undefined> {
        let (first, second) = (only_first_right, only_second_right);
        if total == 0 {
            return Err(Undefined::because("no sample was tested"));
        }
        let discordant = first
            .checked_add(second)
            .filter(|&discordant| discordant <= total)
            .ok_or(Undefined::because("there are more disagreements than test samples"))?;
        let scaled = |rate: f64| (2.0 * rate - 1.0) * discordant as f64 / total as f64;
        let (lead, size) = (first as f64 - second as f64, total as f64 + 2.0);
        let reach = Z * (discordant as f64 + 2.0 - lead * lead / size).sqrt();
        let low = scaled(lowest_rate(first, second)).min((lead - reach) / size).max(-1.0);
        let high = (-scaled(lowest_rate(second, first))).max((lead + reach) / size).min(1.0);
        Ok(Self {
            mean: lead / total as f64,
            interval: Interval { low, high },
            p_value: (2.0 * binomial_tail(first.max(second), first.min(second), 0.5)).min(1.0),
        })
    }

    /// Any difference on one split, by a percentile bootstrap with 2,000 resamples of whole groups.
    ///
    /// `labels` are the test samples', and `difference` is given indices into them. A resample on
    /// which it is undefined is skipped.
    ///
    /// # Errors
    /// If there are fewer than two groups, or the difference is undefined on the samples as they
    /// are or on nearly all resamples.
    pub fn bootstrap(
        labels: &Labels,
        seed: Seed,
        difference: impl FnMut(&[usize]) -> Measure,
    ) -> Result<Self, Undefined> {
        Self::from_resamples(Self::resample(labels, seed, difference)?)
    }

    /// What `measure` gives on the samples as they are, and then on each of the resamples of
    /// [`Self::bootstrap`]. A result can so be measured once for all of its comparisons.
    ///
    /// # Errors
    /// If there are fewer than two groups.
    #[doc(hidden)]
    pub fn resample<T>(
        labels: &Labels,
        seed: Seed,
        mut measure: impl FnMut(&[usize]) -> T,
    ) -> Result<Vec<T>, Undefined> {
        let groups = labels.group_members();
        if groups.len() < 2 {
            return Err(Undefined::because("the comparison needs two independent test samples"));
        }
        let mut samples: Vec<usize> = (0..labels.len()).collect();
        let mut values = vec![measure(&samples)];
        for resample in 0..RESAMPLES {
            let mut draws = seed.child("resample", resample).draws();
            samples.clear();
            for _ in &groups {
                samples.extend_from_slice(&groups[draws.below(groups.len())]);
            }
            values.push(measure(&samples));
        }
        Ok(values)
    }

    /// Finishes [`Self::bootstrap`] from differences in the order of [`Self::resample`].
    ///
    /// # Errors
    /// If the first difference is undefined, or nearly all others are.
    #[doc(hidden)]
    pub fn from_resamples(
        differences: impl IntoIterator<Item = Measure>,
    ) -> Result<Self, Undefined> {
        let mut differences = differences.into_iter().map(|value| value.and_then(finite));
        let mean = differences.next().ok_or(Undefined::because("no sample was tested"))??;
        let mut values: Vec<f64> = differences.flatten().collect();
        if values.len() < FEWEST_RESAMPLES {
            return Err(Undefined::because("the measure is undefined on nearly all resamples"));
        }
        values.sort_unstable_by(f64::total_cmp);
        let not_above = values.partition_point(|&value| value <= 0.0);
        let not_below = values.len() - values.partition_point(|&value| value < 0.0);
        let p_value = 2.0 * (1 + not_above.min(not_below)) as f64 / (1 + values.len()) as f64;
        // The ends are the values whose rank makes the interval and the p-value agree.
        let outside = (LEVEL / 2.0 * (1 + values.len()) as f64).ceil() as usize - 2;
        let interval = Interval { low: values[outside], high: values[values.len() - 1 - outside] };
        Ok(Self { mean, interval, p_value: p_value.min(1.0) })
    }

    /// The claim that the first is better. It holds if the interval is above 0, and does not hold
    /// if the interval is below 0.
    pub fn better(&self) -> Verdict {
        if self.interval.low > 0.0 {
            Verdict::Holds
        } else if self.interval.high < 0.0 {
            Verdict::DoesNotHold
        } else {
            Verdict::TooCloseToCall
        }
    }

    /// The claim that the first gains nothing. Only an interval above 0 contradicts it.
    pub fn no_gain(&self) -> Verdict {
        if self.interval.low > 0.0 { Verdict::DoesNotHold } else { Verdict::Holds }
    }
}
