//! How wide an interval must be.

use genebag_core::{Labels, Measure};
use genebag_cv::Split;
use genebag_metrics::{EffectiveSize, Interval, wilson};

use super::measures::MetricRow;

/// The numbers of independent tests that a rate is worth.
///
/// Repeats reuse the same samples, so they add no units, and overlapping training sets tie the
/// tests together. The factors come from simulations of the intervals' coverage.
pub(crate) struct EffectiveSizes {
    all: f64,
    classes: Vec<f64>,
}

impl EffectiveSizes {
    pub(crate) fn new(labels: &Labels, splits: &[Split], leaves_one_out: bool) -> Self {
        let mut tested = vec![false; labels.group_count()];
        splits
            .iter()
            .flat_map(Split::test)
            .for_each(|&sample| tested[labels.groups()[sample]] = true);
        let factor = match splits {
            [_] => 1.0,
            _ if leaves_one_out => 1.0 / 4.0,
            _ => 2.0 / 3.0,
        };
        let size = |groups: &[usize]| {
            (factor * groups.len() as f64)
                .min(groups.iter().filter(|&&group| tested[group]).count() as f64)
        };
        let everyone: Vec<usize> = (0..labels.group_count()).collect();
        Self {
            all: size(&everyone),
            classes: labels.class_groups().iter().map(|groups| size(groups)).collect(),
        }
    }

    /// That of all tested samples.
    pub(crate) fn all(&self) -> f64 {
        self.all
    }

    /// The 95% interval of a value, if its metric has one.
    pub(crate) fn interval(&self, row: &MetricRow, value: Measure) -> Option<Interval> {
        let size = match row.metric.interval? {
            EffectiveSize::All => self.all,
            EffectiveSize::Balanced => self.balanced(),
            EffectiveSize::OwnClass => self.classes[row.class?],
            EffectiveSize::SmallestClass => self.smallest(),
        };
        wilson(value.ok()?, size).ok()
    }

    /// The size at which one rate has the variance of the mean of the classes' rates.
    fn balanced(&self) -> f64 {
        let classes = self.classes.len() as f64;
        (classes * classes / self.classes.iter().map(|size| 1.0 / size).sum::<f64>()).min(self.all)
    }

    /// An AUC's variance is at most that of a rate on the smaller class.
    fn smallest(&self) -> f64 {
        self.classes.iter().copied().fold(self.all, f64::min)
    }
}
