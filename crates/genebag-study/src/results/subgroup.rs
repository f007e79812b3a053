//! The results for one value of a column, and the words for those where the classifier fails.

use genebag_core::{Measure, Note, list_some};
use genebag_metrics::{Interval, Metric};

/// The samples that share a value of a column, and how well the headline result does on them.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Subgroup {
    /// The column's name.
    pub column: String,
    /// `None` for the samples that have no value.
    pub value: Option<String>,
    /// The number of samples that were tested.
    pub samples: usize,
    /// Its rows of subgroups.tsv.
    pub measures: Vec<SubgroupMeasure>,
}

/// One metric of a [`Subgroup`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SubgroupMeasure {
    /// The metric, named as in summary.tsv.
    pub metric: String,
    /// Its value over all tests of the subgroup's samples.
    pub mean: Measure,
    /// Its 95% interval.
    pub interval: Option<Interval>,
    /// The number of samples behind it.
    pub n: usize,
    /// Whether it is poor, and lower than in the other samples by more than chance explains.
    pub fails: bool,
}

impl Subgroup {
    /// As in "site = Oslo".
    #[doc(hidden)]
    pub fn name(&self) -> String {
        format!("{} = {}", self.column, self.value.as_deref().unwrap_or("NA"))
    }

    /// Numbers by size, then text by its lower case, and last the samples without a value.
    pub(crate) fn order(&self) -> (bool, bool, Option<i64>, Option<String>) {
        let number = self.value.as_ref().and_then(|value| value.parse().ok());
        (
            self.value.is_none(),
            number.is_none(),
            number,
            self.value.as_deref().map(str::to_lowercase),
        )
    }

    /// As in "site = Oslo (specificity 0% of 12 samples)", if the classifier fails here.
    fn failure(&self) -> Option<String> {
        // A class that is missed says more than the balanced accuracy, which comes first.
        let failed = self.measures.iter().rfind(|measure| measure.fails)?;
        let metric = match Metric::CLASS_SENSITIVITY.class_in(&failed.metric) {
            Some(class) => format!("sensitivity for {class}:"),
            None => failed.metric.replace('_', " "),
        };
        let rate = 100.0 * failed.mean.ok()?;
        Some(format!("{} ({metric} {rate:.0}%, n = {})", self.name(), failed.n))
    }
}

/// The subgroups in which the classifier fails, in words.
pub(crate) fn failures(subgroups: &[Subgroup]) -> Option<String> {
    let failures: Vec<String> = subgroups.iter().filter_map(Subgroup::failure).collect();
    (!failures.is_empty()).then(|| list_some(failures))
}

pub(crate) fn failure_warning(subgroups: &[Subgroup]) -> Option<Note> {
    let text = format!(
        "the classifier fails where {}, which the overall result hides; see subgroups.tsv",
        failures(subgroups)?
    );
    Some(Note::warning(text).with_kind("subgroup-fails"))
}
