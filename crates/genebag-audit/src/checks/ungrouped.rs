//! Patients with several samples, where no group is given.

use std::collections::BTreeMap;

use super::check::Check;
use crate::columns::{likely_group, repeat_a_class};
use crate::data::Data;
use crate::finding::Finding;

pub(super) const CHECK: Check = Check::new("ungrouped-samples", look);

fn look(data: &Data<'_>) -> Option<Finding> {
    let column = likely_group(&data.cohort.annotations)?;
    // A scheme that splits by the column keeps its samples together too.
    let is_split_by =
        data.roles.columns.iter().any(|name| name.eq_ignore_ascii_case(column.name()));
    if data.roles.group.is_some() || is_split_by {
        return None;
    }
    let mut by_value: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
    for (sample, value) in column.values().iter().enumerate() {
        if let Some(value) = value {
            by_value.entry(value).or_default().push(sample);
        }
    }
    let groups: Vec<Vec<usize>> = by_value.into_values().filter(|group| group.len() > 1).collect();
    let seen =
        format!("several samples share a value of {}, and a split can part them", column.name());
    let mut finding =
        Finding::new(seen, "keep them together with").cured_by("group", [column.name()]);
    finding.inflates = repeat_a_class(&groups, data.labels);
    Some(finding.in_samples(data.sample_ids(groups.concat())))
}
