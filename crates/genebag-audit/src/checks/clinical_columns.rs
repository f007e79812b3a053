//! Clinical columns beside the genes, which may all but give the class away.

use genebag_cohort::clinical_columns;
use genebag_core::some_quoted;

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;

pub(super) const CHECK: Check = Check::new("clinical-data-as-genes", look);

fn look(data: &Data<'_>) -> Option<Finding> {
    let ids = data.gene_ids(clinical_columns(data.cohort.dataset.gene_ids()));
    if ids.is_empty() {
        return None;
    }
    let seen =
        format!("these look like clinical data but are used as genes: {}", some_quoted(&ids));
    let finding = Finding::new(seen, "leave them out with").cured_by("exclude", &ids);
    Some(finding.inflating().in_genes(ids))
}
