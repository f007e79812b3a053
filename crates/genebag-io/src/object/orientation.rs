//! Which side of an object has the samples.

use genebag_core::Note;

use super::frame::Frame;
use super::matrix::{Container, Object};
use crate::hints::Hints;
use crate::names::Meaning;
use crate::orientation::Orientation::{self, SamplesInColumns, SamplesInRows};

/// The usual side, unless the caller or the object's own names say otherwise.
pub(super) fn choose(object: &Object, hints: &Hints<'_>, notes: &mut Vec<Note>) -> Orientation {
    if object.container == Container::Experiment {
        return object.usual;
    }
    if let Some(asked) = hints.orientation {
        return asked;
    }
    let found = side_with(object, |id| hints.is_in_sheet(id))
        .or_else(|| side_with(object, |id| hints.resembles_known_gene(id)).map(Orientation::other))
        .or_else(|| (object.container == Container::DataFrame).then(|| of_frame(object, hints))?)
        .unwrap_or(object.usual);
    if found != object.usual {
        let text = format!("the samples are taken to be the {found}");
        notes.push(Note::info(text).with_kind("guessed-orientation"));
    }
    found
}

/// The side whose ids are clearly more often hits. Numbers are no evidence: any sheet has some.
fn side_with(object: &Object, is_hit: impl Fn(&str) -> bool) -> Option<Orientation> {
    let share = |ids: &Vec<String>| {
        let hits = ids.iter().filter(|id| id.parse::<f64>().is_err() && is_hit(id));
        hits.count() as f64 / ids.len().max(1) as f64
    };
    let best = |side: &Frame| {
        // A column of classes is in the sheet too, and is on the samples' side as well.
        let columns = side.columns.iter().map(|(_, cells)| cells);
        side.ids.iter().chain(columns).map(share).fold(0.0, f64::max)
    };
    let (in_rows, in_columns) = (best(&object.rows), best(&object.columns));
    if in_rows > 2.0 * in_columns {
        Some(SamplesInRows)
    } else {
        (in_columns > 2.0 * in_rows).then_some(SamplesInColumns)
    }
}

/// By the names of its columns, or else by the number of labels.
fn of_frame(object: &Object, hints: &Hints<'_>) -> Option<Orientation> {
    let texts = object.rows.columns.iter().map(|(name, _)| name);
    let mut names = texts.clone().chain(object.columns.ids.iter().flatten());
    if names.any(|name| hints.is_annotation(name)) {
        return Some(SamplesInRows);
    }
    for name in texts {
        match Meaning::of(name) {
            Meaning::SampleId | Meaning::PatientId => return Some(SamplesInRows),
            Meaning::GeneId => return Some(SamplesInColumns),
            _ => {}
        }
    }
    let ((rows, columns), labels) = (object.values.shape(), hints.sample_count?);
    match (labels == rows, labels == columns) {
        (true, false) => Some(SamplesInRows),
        (false, true) => Some(SamplesInColumns),
        _ => None,
    }
}
