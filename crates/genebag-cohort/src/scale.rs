//! The scale of a cohort's values, and its way to logarithms.

use std::ops::Range;

use genebag_core::{Dataset, Note};
use genebag_prep::Scale;

use crate::clinical::clinical_columns;

/// The scale of the genes, which clinical columns beside them do not sway.
#[doc(hidden)]
pub fn scale_of(dataset: &Dataset) -> Scale {
    Scale::without_genes(dataset.values(), &clinical_minority(dataset))
}

/// If most columns are clinical, the table is a clinical one, and they are its values.
#[doc(hidden)]
pub fn clinical_minority(dataset: &Dataset) -> Vec<usize> {
    let clinical = clinical_columns(dataset.gene_ids());
    if 2 * clinical.len() <= dataset.gene_ids().len() { clinical } else { Vec::new() }
}

/// Takes some `rows` of this `scale` to logarithms, with a note if that needed any step.
#[doc(hidden)]
pub fn take_logs(
    data: Dataset,
    rows: Range<usize>,
    scale: Scale,
) -> Result<(Dataset, Option<Note>), String> {
    let (sample_ids, gene_ids, mut values) = data.into_parts();
    let steps = scale
        .take_logs(&mut values, rows)
        .map_err(|cause| format!("the {scale} cannot be taken to the log scale: {cause}"))?;
    let note = scale.needs_log().then(|| {
        let text =
            format!("the values look like {scale}, and are taken to the log scale by {steps}");
        Note::info(text).with_kind("own-log-steps")
    });
    Ok((Dataset::new(sample_ids, gene_ids, values).map_err(|error| error.to_string())?, note))
}
