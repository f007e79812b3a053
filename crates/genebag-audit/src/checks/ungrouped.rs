//! Patients with several samples, where no group is given.

use super::check::Check;
use crate::columns::likely_group;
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
    let mut repeated: Vec<&str> = Vec::new();
    repeated.extend(column.levels().iter().filter(|level| level.1 > 1).map(|level| level.0));
    repeated.sort_unstable();
    let shares = |&sample: &usize| {
        column.values()[sample].as_deref().is_some_and(|own| repeated.binary_search(&own).is_ok())
    };
    let samples = data.sample_ids((0..data.labels.len()).filter(shares));
    let seen =
        format!("several samples share a value of {}, and a split can part them", column.name());
    let finding = Finding::new(seen, "keep them together with").cured_by("group", [column.name()]);
    Some(finding.inflating().in_samples(samples))
}
