use genebag_audit::Finding;
use genebag_cohort::Provenance;
use genebag_core::{Labels, Note};
use genebag_pipeline::Method;
use genebag_prep::Prep;

use super::added_value::AddedValue;
use super::key::Key;
use super::participants::Participants;
use super::rows::{Comparison, LearningRow, StabilityRow, SummaryRow};
use super::subgroup::Subgroup;
use super::verdict::Conclusion;
use super::views::{Headline, Overview, TopGenes};
use crate::decisions::Decisions;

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
