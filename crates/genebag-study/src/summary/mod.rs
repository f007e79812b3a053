//! The statistics of a finished run, from its splits in their order.

mod added_value;
mod appraisal;
mod assembly;
mod batches;
mod compared;
mod comparisons;
mod decisions;
mod display;
mod gene_sets;
mod headline;
mod learning_curve;
mod measures;
mod pairs;
mod probabilities;
mod profile;
mod reversal;
mod rows;
mod scorecard;
mod sites;
mod sizes;
mod small_classes;
mod stability;
mod study;
mod subgroups;
mod test_sets;

pub(crate) use gene_sets::GeneSetTotals;
pub(crate) use measures::{MetricRow, ScoreMeasures, SplitMeasures, each_result, keys};
pub(crate) use probabilities::ProbabilityTotals;
pub(crate) use scorecard::Scorecard;
pub(crate) use sizes::{EffectiveSizes, Resampling, delong_interval};
pub(crate) use study::summarise;
pub(crate) use subgroups::Tested;
pub(crate) use test_sets::TestSet;
