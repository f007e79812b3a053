//! A cohort's labels, pooled as the model's were.

use genebag_cohort::{Column, Pooling, Roles};
use genebag_core::{Note, quoted, some_quoted};
use genebag_pipeline::{Error, Model};

use super::labels::class_of;

/// The cohort's own `--merge-classes` comes first, for a sheet that has other names.
pub(super) fn pooled_labels(
    model: &Model,
    labels: &Column,
    roles: &Roles,
) -> Result<(Column, Vec<Note>), Error> {
    let (trained, classes) = (&model.provenance().pooling, model.class_names());
    // The options of `fit` may be given again, and this cohort need not have every label.
    let own = Pooling::merging(labels, &roles.merge_classes, false).map_err(Error::Setting)?;
    let labels = trained.apply(&own.apply(labels));
    let mut notes = [own.notes(), trained.notes()].concat();

    let levels: Vec<&str> = labels.levels().into_iter().map(|(label, _)| label).collect();
    let unknown = levels.iter().filter(|label| class_of(label, classes).is_none());
    let unknown: Vec<String> = unknown.map(|&label| label.into()).collect();
    // If no sample has the positive class's name, one of the unknown labels may well be that class.
    let has_positive = levels.iter().any(|label| class_of(label, classes) == Some(1));
    if trained.rest.is_empty() || unknown.is_empty() || !has_positive {
        return Ok((labels, notes));
    }
    let text = format!(
        "training saw no sample labelled {}, and such samples are scored as `rest`; if they are {} \
         or of unknown class, say so with --merge-classes, or leave them out with --where",
        some_quoted(&unknown),
        quoted(&classes[1])
    );
    notes.push(Note::warning(text).with_kind("new-labels-as-rest"));
    Ok((Pooling { merged: Vec::new(), rest: unknown }.apply(&labels), notes))
}
