use std::fmt;

use genebag_audit::Finding;
use genebag_cohort::Provenance;
use genebag_core::{Labels, Matrix, Measure, Note, Undefined};
use genebag_metrics::{CalibrationBin, Confusion, Difference, Interval};
use genebag_pipeline::{Genes, Method, Rule};
use genebag_prep::Prep;

use crate::decisions::Decisions;
use crate::participants::Participants;
use crate::subgroup::Subgroup;
use crate::verdict::Conclusion;

/// Everything that a summary or a report shows of a finished study.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Results {
    /// One for each profile, in the study's order.
    pub profiles: Vec<ProfileResults>,
    /// The rows of stability.tsv; empty for one profile.
    pub stability: Vec<StabilityRow>,
    /// The study's seed.
    pub seed: u64,
    /// The number of label permutations.
    pub permutations: usize,
}

/// Names one result within a profile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    /// The method's name.
    pub method: String,
    /// The gene set.
    pub genes: Genes,
    /// The single classifier, or how the bags combine.
    pub rule: Rule,
}

impl Key {
    /// The result that stands for a method, fixed before any is seen: the first of `tuned`,
    /// `blend` and `smallest` that it has or else the most genes, and `avg` if it has bags.
    pub fn leading(method: &Method) -> Self {
        let (genes, rule) = method.headline();
        Self { method: method.name().into(), genes, rule }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} genes, {}", self.method, self.genes, self.rule)
    }
}

/// The results on one data set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ProfileResults {
    /// The profile's name.
    pub name: String,
    /// The sample ids, in byte order.
    pub sample_ids: Vec<String>,
    /// The class names. With two, the second is the positive class.
    pub class_names: Vec<String>,
    /// Each sample's class and group.
    pub labels: Labels,
    /// The name of the column of groups, if one was given.
    pub group: Option<String>,
    /// The conditions that chose the samples, such as `site=Oslo` and `age>=50`.
    pub filters: Vec<String>,
    /// The patterns of the genes that were left out.
    pub exclude: Vec<String>,
    /// How the genes were named, and what the data were joined from, for the report to put in words.
    #[doc(hidden)]
    pub provenance: Provenance,
    /// Who was left out and who took part, for the report.
    #[doc(hidden)]
    pub participants: Participants,
    /// The batches, if a column was named.
    pub batch: Option<Batch>,
    /// The number of genes before preprocessing.
    pub gene_count: usize,
    /// The prep steps that were used.
    pub prep: String,
    /// The same, for the report to put in words.
    #[doc(hidden)]
    pub prep_steps: Prep,
    /// The validation scheme in words, such as "5-fold cross-validation, repeated 10 times".
    pub validation: String,
    /// The column whose values were left out in turn, for the report to put in words.
    #[doc(hidden)]
    pub sites: Option<String>,
    /// The number of splits.
    pub split_count: usize,
    /// The methods, as resolved for this profile.
    pub methods: Vec<Method>,
    /// What was known before the run: the same as [`Plan::notes`](crate::Plan::notes).
    pub notes: Vec<Note>,
    /// What the audit found in the data. Each is among the `notes` too.
    pub audit: Vec<Finding>,
    /// What the results themselves give cause to say.
    pub findings: Vec<Note>,
    /// The rows of summary.tsv.
    pub summary: Vec<SummaryRow>,
    /// The rows of comparisons.tsv.
    pub comparisons: Vec<Comparison>,
    /// Whether expression adds to the covariates, if there are any.
    pub added_value: Option<AddedValue>,
    /// The rows of learning.tsv, the smallest training sets first; empty unless it was asked for.
    pub learning_curve: Vec<LearningRow>,
    /// The first method's leading result in detail.
    pub headline: Headline,
    /// Whether that result is better than chance.
    pub verdict: Conclusion,
    /// That result for each value of the columns `by`, of the batches and of the sites left out.
    pub subgroups: Vec<Subgroup>,
    /// What that result means for a decision, for the report to draw.
    #[doc(hidden)]
    pub decisions: Decisions,
    /// The first method's most often selected genes, if it selects any.
    pub top_genes: Option<TopGenes>,
    /// The samples on their first two principal components, if they have two.
    pub overview: Option<Overview>,
}

impl ProfileResults {
    /// Whether the audit found something that can make the results better than the truth.
    pub fn may_be_inflated(&self) -> bool {
        self.audit.iter().any(|finding| finding.inflates)
    }

    /// The summary of one metric, by its name in summary.tsv.
    pub fn row(&self, key: &Key, metric: &str) -> Option<&SummaryRow> {
        self.summary.iter().find(|row| row.metric == metric && row.key == *key)
    }

    /// The comparison of two results by one metric.
    pub fn comparison(&self, first: &Key, second: &Key, metric: &str) -> Option<&Comparison> {
        self.comparisons
            .iter()
            .find(|row| row.metric == metric && row.first == *first && row.second == *second)
    }
}

/// A column of batches.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Batch {
    /// The column's name.
    pub column: String,
    /// Each sample's batch.
    pub values: Vec<Option<String>>,
}

/// One metric of one result.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SummaryRow {
    /// The result.
    pub key: Key,
    /// The name of a [`Metric`](genebag_metrics::Metric), such as `success` or `sensitivity:AML`.
    pub metric: String,
    /// The mean over repeats, or for scores over splits.
    pub mean: Measure,
    /// The standard deviation of the same values.
    pub sd: Measure,
    /// The number of those values.
    pub n: usize,
    /// The reason for an undefined value, or how the value departs from the rule.
    pub note: String,
    /// The 95% interval of a rate or an AUC.
    pub interval: Option<Interval>,
    /// The permutation p-value.
    pub p_value: Option<f64>,
}

impl SummaryRow {
    /// A value that is computed once from all splits.
    pub(crate) fn once(key: &Key, metric: String, mean: Measure, n: usize, interval: Option<Interval>) -> Self {
        const ONCE: Undefined = Undefined::because("computed once from all splits, so it has no sd");
        Self {
            key: key.clone(),
            metric,
            mean,
            sd: mean.and(Err(ONCE)),
            n: mean.map_or(0, |_| n),
            note: mean.err().unwrap_or(ONCE).to_string(),
            interval,
            p_value: None,
        }
    }
}

/// A paired comparison: a bagged rule with `single`, a gene set with `all`, or a method with an
/// earlier one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The result that is better if the difference is positive.
    pub first: Key,
    /// The result that it is set against.
    pub second: Key,
    /// `success`, `extremal_margin`, `median_margin`, `balanced_accuracy`, `auc` or, where both
    /// results have probabilities, `brier`.
    pub metric: &'static str,
    /// `corrected-t`, `mcnemar` or `bootstrap`.
    pub test: &'static str,
    /// First minus second.
    pub difference: Result<Difference, Undefined>,
    /// The share of splits in which the first is better.
    pub won: Measure,
    /// The share of splits in which the second is better.
    pub lost: Measure,
}

/// One result in detail.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Headline {
    /// Which result.
    pub key: Key,
    /// The calls of all splits together.
    pub confusion: Confusion,
    /// For each sample, every time that it was tested.
    pub trials: Vec<Vec<Trial>>,
    /// False and true positive rates averaged over the splits: one curve for the positive class
    /// or, beyond two classes, one for each. A curve is empty if no split has both sides.
    pub roc: Vec<Vec<(f64, f64)>>,
    /// Predicted against observed frequency; empty without probabilities.
    pub calibration: Vec<CalibrationBin>,
    /// Whether probabilities were to be calibrated. With a tiny class there are none even so.
    #[doc(hidden)]
    pub calibrates: bool,
    /// The number of genes used in each split.
    pub gene_counts: Vec<usize>,
}

/// One test of one sample.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// The class that was called.
    pub call: usize,
    /// The positive class's score or, beyond two classes, the true class's lead over the best other.
    pub score: f64,
}

/// The most often selected genes of one gene set.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TopGenes {
    /// The gene set that they were counted in.
    pub genes: Genes,
    /// Up to 30 ids, the most frequent first.
    pub ids: Vec<String>,
    /// Each one's symbol, if the data have one beside the id.
    pub symbols: Vec<Option<String>>,
    /// The share of splits that selected each.
    pub frequencies: Vec<f64>,
    /// Samples by these genes, prepared and standardised over all samples. For display only.
    pub values: Matrix,
}

/// Principal components of all prepared samples. For display only.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Overview {
    /// Samples by two components.
    pub coordinates: Matrix,
    /// Each component's share of the variance.
    pub shares: [f64; 2],
}

/// One result's stability across the profiles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StabilityRow {
    /// The result.
    pub key: Key,
    /// The result that δr refers to.
    pub reference: Key,
    /// The stability index δa.
    pub delta_a: Measure,
    /// The relative stability δr.
    pub delta_r: Measure,
    /// The mean success rate over the profiles.
    pub mean_success: Measure,
}

/// The headline result with the covariates, against the covariates alone.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AddedValue {
    /// The columns, as the cohort spells them.
    pub covariates: Vec<String>,
    /// The result `clinical`.
    pub clinical: Key,
    /// The result `METHOD+clinical`, with the headline's genes and rule.
    pub combined: Key,
    /// The paired difference in AUC, `combined` minus `clinical`.
    pub gain: Result<Difference, Undefined>,
}

/// A row of learning.tsv: one metric of the headline result at one size of the training sets.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LearningRow {
    /// The mean size of the training sets, rounded.
    pub training_samples: usize,
    /// As in summary.tsv.
    pub metric: String,
    /// The mean over repeats, or for scores over splits.
    pub mean: Measure,
    /// The standard deviation of the same values.
    pub sd: Measure,
}
