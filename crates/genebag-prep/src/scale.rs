use std::fmt;

use genebag_core::Matrix;

use crate::Prep;
use crate::census::Census;
use crate::step::Step;

/// With fewer genes, a sample's mean and spread are signal rather than an effect of the array.
const GENES_FOR_SAMPLE_Z: usize = 1000;
/// With fewer, fractions or low numbers are a panel of scores or concentrations, whose total is no depth.
const GENES_FOR_FAINT_COUNTS: usize = 50;

/// What kind of values a matrix holds, which decides the steps of `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scale {
    /// Numbers of reads, which may be estimated: zeros, small values, and a long tail.
    Counts,
    /// Any other values that are too large for logarithms.
    Intensities,
    /// Positive values with a 1st percentile below 0.5, a median below 2 and a 99th above 2.
    Ratios,
    /// Anything else.
    Logged,
    /// Like counts, but hardly ever whole, as TPM and FPKM are.
    Abundances,
    /// Values from 0 to 1, such as methylation's beta values.
    Proportions,
    /// Values from 0 to 100 that are whole, or hold a 0 or one above 90, with a 99th percentile above 50.
    Percentages,
}

impl Scale {
    /// Judges from all values, and from no labels.
    pub fn of(values: &Matrix) -> Self {
        Self::without_genes(values, &[])
    }

    /// As [`Self::of`], passing over some genes, which are given in rising order.
    #[doc(hidden)]
    pub fn without_genes(values: &Matrix, passed_over: &[usize]) -> Self {
        let census = Census::of(values, passed_over);
        let is_high = census.exceeds(census.above_50, 1);
        if census.negatives > 0 {
            return if is_high { Self::Intensities } else { Self::Logged };
        }
        let (has_zeros, is_whole) = (census.zeros > 0, census.whole == census.positive);
        if census.highest <= 1.0 && !is_whole {
            return Self::Proportions;
        }
        if is_high && census.highest <= 100.0 && (is_whole || has_zeros || census.highest > 90.0) {
            return Self::Percentages;
        }
        if !is_high && !has_zeros && census.is_around_one() {
            return Self::Ratios;
        }
        // One slip of the keyboard among logarithms makes a high maximum, but no long tail.
        let is_panel = values.columns() < GENES_FOR_FAINT_COUNTS;
        let reaches_high = match is_panel {
            true => census.highest >= 100.0,
            false => census.highest > 50.0 || (is_whole && census.highest >= 20.0),
        };
        if !(is_high || reaches_high && census.has_long_tail(100.0)) {
            return Self::Logged;
        }
        // Zeros far below every other value stand for missing intensities.
        if !has_zeros || census.lowest_positive > 10.0 {
            return Self::Intensities;
        }
        if is_whole && is_high {
            return Self::Counts;
        }
        if is_panel || !census.has_long_tail(f64::MAX) {
            return Self::Intensities;
        }
        if 4 * census.whole >= census.positive { Self::Counts } else { Self::Abundances }
    }

    /// Whether `auto` takes the logarithm of such values.
    #[doc(hidden)]
    pub fn needs_log(self) -> bool {
        !self.log_steps().is_empty()
    }

    /// Whether the values come from reads, so that their zeros are true ones.
    #[doc(hidden)]
    pub fn is_of_reads(self) -> bool {
        matches!(self, Self::Counts | Self::Abundances)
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
        let no_negatives = self.is_of_reads().then_some(Step::Clip { low: 0.0, high: f64::MAX });
        Prep::new(no_negatives.into_iter().chain(self.log_steps()).chain([Step::GeneZ]).collect())
    }

    pub(crate) fn log_steps(self) -> Vec<Step> {
        match self {
            Self::Counts | Self::Abundances => vec![Step::LogCpm],
            Self::Intensities | Self::Ratios => vec![Step::Floor, Step::Log2],
            Self::Logged | Self::Proportions | Self::Percentages => Vec::new(),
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
            Self::Abundances => "rescaled counts",
            Self::Proportions => "proportions",
            Self::Percentages => "percentages",
        })
    }
}
