//! A second, numeric column of labels among the genes.

use genebag_cohort::class_codes;
use genebag_core::some_quoted;

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;

pub(super) const CHECK: Check = Check::new("labels-as-genes", look);

fn look(data: &Data<'_>) -> Option<Finding> {
    let ids = data.gene_ids(class_codes(&data.cohort.dataset, data.labels));
    if ids.is_empty() {
        return None;
    }
    let seen = format!(
        "these genes have one value for each class, and may be the labels in another form: {}",
        some_quoted(&ids)
    );
    let finding = Finding::new(seen, "leave them out with").cured_by("exclude", &ids);
    Some(finding.inflating().in_genes(ids))
}
