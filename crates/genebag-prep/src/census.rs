//! The counts and extremes of a matrix from which its scale is judged.

use genebag_core::{Matrix, vectorised};

/// Missing values and samples of nothing but zeros take no part.
#[derive(Default)]
pub(crate) struct Census<'a> {
    stretches: Vec<&'a [f64]>,
    pub(crate) negatives: usize,
    pub(crate) zeros: usize,
    pub(crate) positive: usize,
    /// Among the positive values.
    pub(crate) whole: usize,
    below_half: usize,
    below_2: usize,
    above_2: usize,
    pub(crate) above_50: usize,
    pub(crate) lowest_positive: f64,
    /// 0 if no value is positive.
    pub(crate) highest: f64,
}

impl<'a> Census<'a> {
    /// The genes in `passed_over` are in rising order.
    pub(crate) fn of(values: &'a Matrix, passed_over: &[usize]) -> Self {
        let mut census = Self { lowest_positive: f64::INFINITY, ..Self::default() };
        for row in values.iter_rows().filter(|row| row.iter().any(|&value| value != 0.0)) {
            let mut start = 0;
            for &end in passed_over.iter().chain([&row.len()]) {
                census.add(row.get(start..end).unwrap_or_default());
                start = end + 1;
            }
        }
        census
    }

    fn add(&mut self, stretch: &'a [f64]) {
        self.stretches.push(stretch);
        // Positive numbers are in the order of their bits, whose extremes vectorise.
        let (mut least, mut most) = (f64::INFINITY.to_bits(), 0);
        vectorised(
            #[inline(always)]
            || {
                for &value in stretch {
                    let is_positive = value > 0.0;
                    self.zeros += usize::from(value == 0.0);
                    self.negatives += usize::from(value < 0.0);
                    self.positive += usize::from(is_positive);
                    self.whole += usize::from(is_positive & (value == value.floor()));
                    self.below_half += usize::from(value < 0.5);
                    self.below_2 += usize::from(value < 2.0);
                    self.above_2 += usize::from(value > 2.0);
                    self.above_50 += usize::from(value > 50.0);
                    least = least.min(if is_positive { value.to_bits() } else { u64::MAX });
                    most = most.max(if is_positive { value.to_bits() } else { 0 });
                }
            },
        );
        self.lowest_positive = self.lowest_positive.min(f64::from_bits(least));
        self.highest = self.highest.max(f64::from_bits(most));
    }

    /// Whether `count` is more than this percentage of the values.
    pub(crate) fn exceeds(&self, count: usize, percent: usize) -> bool {
        count * 100 > (self.negatives + self.zeros + self.positive) * percent
    }

    /// Whether the 1st percentile is below 0.5, the median below 2 and the 99th above 2.
    pub(crate) fn is_around_one(&self) -> bool {
        self.exceeds(self.below_half, 1)
            && self.exceeds(self.below_2, 50)
            && self.exceeds(self.above_2, 1)
    }

    /// Whether 45% of the positive values lie below half of their mean, in which none counts for
    /// more than `cap`. Of logarithms far fewer do, and of an exponential distribution 39%.
    pub(crate) fn has_long_tail(&self, cap: f64) -> bool {
        let positives = || self.stretches.iter().copied().flatten().filter(|&&value| value > 0.0);
        let mean = positives().map(|value| value.min(cap)).sum::<f64>() / self.positive as f64;
        let low = positives().filter(|&&value| value < mean / 2.0).count();
        low * 100 > self.positive * 45
    }
}
