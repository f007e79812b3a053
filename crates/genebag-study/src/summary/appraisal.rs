//! The headline result set against chance and the batch, and divided into subgroups.

use genebag_core::{Note, Undefined};
use genebag_metrics::Metric;

use super::batches::BatchRows;
use super::rows::add_to_result;
use super::sites::few_sites_note;
use super::sizes::{EffectiveSizes, Resampling};
use super::subgroups::Tested;
use super::test_sets::TestSet;
use crate::plan::Profile;
use crate::results::{Conclusion, Grounds};
use crate::results::{Subgroup, failure_warning};
use crate::{Key, SummaryRow};

pub(super) struct Appraisal {
    pub(super) verdict: Conclusion,
    pub(super) subgroups: Vec<Subgroup>,
    pub(super) notes: Vec<Note>,
}

/// What is known of the headline result beside its rows.
pub(super) struct HeadlineTests<'a> {
    pub(super) key: &'a Key,
    pub(super) sets: Vec<TestSet>,
    pub(super) leaves_one_out: bool,
    /// Its balanced accuracies under permuted labels.
    pub(super) permuted: &'a [f64],
}

impl HeadlineTests<'_> {
    /// Adds the rows about the batch to `summary`, after the headline's own.
    pub(super) fn appraise(
        &self,
        profile: &Profile,
        sizes: &EffectiveSizes,
        summary: &mut Vec<SummaryRow>,
    ) -> Appraisal {
        let (labels, class_count) = (&profile.labels, profile.labels.class_count());
        let mut notes = Vec::from_iter(few_sites_note(profile));
        let mut confounding = None;
        if let Some(batch) = &profile.batch {
            let rows = BatchRows::new(profile, batch, self.key, &self.sets, sizes);
            if rows.is_confounded(class_count, self.permuted) {
                notes.extend(rows.warning(batch));
                let within = (rows.within.mean, rows.within.interval);
                confounding = rows.alone.mean.ok().map(|alone| (alone, within));
            }
            add_to_result(summary, self.key, [rows.alone, rows.within]);
        }
        let subgroups = self.subgroups(profile);
        notes.extend(failure_warning(&subgroups));

        let mut own = summary.iter().filter(|row| row.key == *self.key);
        let balanced = own.find(|row| row.metric == Metric::BALANCED_ACCURACY.name);
        let untested = (Err(Undefined::because("no sample was tested")), None);
        let unit = if profile.group.is_some() { "group" } else { "sample" };
        let grounds = Grounds {
            class_count,
            balanced_accuracy: balanced.map_or(untested, |row| (row.mean, row.interval)),
            permutation_test: balanced.and_then(|row| Some((row.p_value?, self.permuted.len()))),
            fewest_units: labels.class_groups().iter().map(Vec::len).min().map(|it| (it, unit)),
            confounding,
            may_be_inflated: profile.findings.iter().any(|finding| finding.inflates),
            subgroups: &subgroups,
        };
        Appraisal { verdict: grounds.conclusion(), subgroups, notes }
    }

    fn subgroups(&self, profile: &Profile) -> Vec<Subgroup> {
        let tested = Tested {
            labels: &profile.labels,
            class_names: &profile.class_names,
            sets: &self.sets,
            resampling: Resampling::of(&profile.splits, self.leaves_one_out),
        };
        let mut subgroups = Vec::new();
        for column in &profile.subgroup_columns {
            subgroups.extend(tested.subgroups(column, &Vec::from_iter(column.values())));
        }
        subgroups
    }
}
