//! `--paired`: what it asks of the methods, and where the groups' means are subtracted.

use genebag_core::{Matrix, Note};
use genebag_prep::{Prep, centre_groups};

use crate::{Error, Method};

/// Says that a method of pairs of genes is left as it is.
#[doc(hidden)]
pub fn unpaired_method_note(methods: &[Method]) -> Option<Note> {
    let method = methods.iter().find(|method| !method.reads_prep())?;
    let text = format!(
        "{} has no use for --paired, since it reads only the order of each sample's values as they \
         are given",
        method.settings().method
    );
    Some(Note::info(text).with_kind("unused-option"))
}

/// Returns the groups that are left for each fold to centre.
///
/// A split keeps a group whole, so its mean is the same in every fold, unless a step that learns
/// from the training samples comes first. Without such a step it is subtracted here, once.
pub(crate) fn centre_early(
    values: &mut Matrix,
    groups: Vec<usize>,
    remaining_steps: &Prep,
    methods: &[Method],
) -> Result<Vec<usize>, Error> {
    if groups.is_empty() {
        return Ok(groups);
    }
    if methods.iter().any(Method::adjusts_batch) {
        return Err(Error::setting(
            "--paired and --adjust-batch do not combine; where a group's samples share their \
             batch, --paired removes its shift already, so leave out --adjust-batch",
        ));
    }
    if remaining_steps.step_names().next().is_some_and(|first| first != "gene-z") {
        return Ok(groups);
    }
    centre_groups(values, &groups);
    Ok(Vec::new())
}
