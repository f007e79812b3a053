use std::fmt;

use genebag_core::Matrix;

use crate::Prep;
use crate::step::Step;

/// With fewer genes, a sample's mean and spread are signal rather than an effect of the array.
const GENES_FOR_SAMPLE_Z: usize = 1000;

/// What kind of values a matrix holds, which decides the steps of `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scale {
    /// Whole numbers from 0, with a 99th percentile above 50.
    Counts,
    /// Any other values with a 99th percentile above 50.
    Intensities,
    /// Positive values with a 1st percentile below 0.5, a median below 2 and a 99th above 2.
    Ratios,
    /// Anything else.
    Logged,
}

impl Scale {
    /// Judges from all values, and from no labels.
    pub fn of(values: &Matrix) -> Self {
        let values = values.as_slice();
        let [mut present, mut not_positive, mut below_half, mut below_2, mut above_2, mut above_50] =
            [0_usize; 6];
        for &value in values {
            present += usize::from(!value.is_nan());
            not_positive += usize::from(value <= 0.0);
            below_half += usize::from(value < 0.5);
            below_2 += usize::from(value < 2.0);
            above_2 += usize::from(value > 2.0);
            above_50 += usize::from(value > 50.0);
        }
        let over_percent = |count: usize, percent: usize| count * 100 > present * percent;
        if over_percent(above_50, 1) {
            let is_count = |value: &f64| value.is_nan() || *value == *value as u64 as f64;
            if not_positive > 0 && values.iter().all(is_count) {
                Self::Counts
            } else {
                Self::Intensities
            }
        } else if not_positive == 0
            && over_percent(below_half, 1)
            && over_percent(below_2, 50)
            && over_percent(above_2, 1)
        {
            Self::Ratios
        } else {
            Self::Logged
        }
    }

    /// The steps that `auto` stands for on this scale.
    pub fn prep(self, gene_count: usize) -> Prep {
        let mut steps = self.log_steps();
        if matches!(self, Self::Intensities | Self::Ratios) && gene_count >= GENES_FOR_SAMPLE_Z {
            steps.push(Step::SampleZ);
        }
        steps.push(Step::GeneZ);
        Prep::new(steps)
    }

    /// The steps of [`Self::prep`] without `sample-z`, which would hide a shift between cohorts.
    /// They accept any values.
    pub fn prep_for_comparing(self) -> Prep {
        let no_negatives =
            (self == Self::Counts).then_some(Step::Clip { low: 0.0, high: f64::MAX });
        Prep::new(no_negatives.into_iter().chain(self.log_steps()).chain([Step::GeneZ]).collect())
    }

    fn log_steps(self) -> Vec<Step> {
        match self {
            Self::Counts => vec![Step::LogCpm],
            Self::Intensities | Self::Ratios => vec![Step::Floor, Step::Log2],
            Self::Logged => Vec::new(),
        }
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Counts => "counts",
            Self::Intensities => "intensities",
            Self::Ratios => "ratios",
            Self::Logged => "logarithms",
        })
    }
}
