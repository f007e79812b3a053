//! Samples of nothing but zeros, whose measurement failed.

use genebag_core::{counted, some_quoted};

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;

pub(super) const CHECK: Check = Check::new("empty-samples", look).unless(&["zeros-for-missing"]);

fn look(data: &Data<'_>) -> Option<Finding> {
    let is_empty = |&sample: &usize| {
        let mut values = data.genes.iter().map(|&gene| data.values[(sample, gene)]);
        values.clone().all(|value| value == 0.0 || value.is_nan())
            && values.any(|value| value == 0.0)
    };
    let ids = data.sample_ids((0..data.values.rows()).filter(is_empty));
    // A sample may well lack each of a few markers.
    if ids.is_empty() || data.genes.len() < 10 {
        return None;
    }
    let seen =
        format!("every value is 0 in {}: {}", counted(ids.len(), "sample"), some_quoted(&ids));
    let finding = match data.scale.is_of_reads() {
        true => Finding::new(
            seen,
            "remove them from the sheet, since --zeros-missing would also take the true zeros of \
             counts for missing",
        ),
        false => Finding::new(seen, "remove them from the sheet, or read 0 as missing with")
            .cured_by_switch("zeros-missing"),
    };
    Some(finding.in_samples(ids))
}
