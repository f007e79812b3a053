//! Gives every gene an id.

use genebag_core::Note;

use crate::annotations::RawColumns;
use crate::error::{counted, quoted};
use crate::hints::Hints;
use crate::names::{Meaning, numbered};

/// For genes in `count` rows: their `own` ids, unless one of the `others` has more of a model's.
/// An empty id is taken from another column of ids, or else from the position.
pub(super) fn of_rows(
    own: Option<Vec<String>>,
    mut others: RawColumns,
    count: usize,
    hints: &Hints<'_>,
    notes: &mut Vec<Note>,
) -> Vec<String> {
    let Some(mut ids) = own else {
        notes.push(Note::warning("no column holds gene ids, so the genes are numbered from 1"));
        return numbered(count);
    };
    let known = |ids: &[String]| ids.iter().filter(|id| hints.is_known_gene(id)).count();
    if let Some((name, rival)) = others.iter_mut().rev().max_by_key(|(_, cells)| known(cells))
        && known(rival) > known(&ids)
    {
        notes.push(Note::info(format!("the model's gene ids are in column {}", quoted(name))));
        std::mem::swap(&mut ids, rival);
    }
    others.retain(|(name, _)| Meaning::of(name) == Meaning::GeneId);
    for (_, cells) in others {
        for (id, cell) in ids.iter_mut().zip(cells).filter(|(id, _)| id.is_empty()) {
            *id = cell;
        }
    }
    name_by_position(&mut ids, notes);
    ids
}

pub(super) fn name_by_position(ids: &mut [String], notes: &mut Vec<Note>) {
    let mut named = Vec::new();
    for (id, position) in ids.iter_mut().zip(1_usize..).filter(|(id, _)| id.is_empty()) {
        *id = format!("gene{position}");
        named.push(&*id);
    }
    if let Some(first) = named.first() {
        let (genes, first) = (counted(named.len(), "gene"), quoted(first));
        notes.push(Note::warning(format!("named {genes} with no id by position, as in {first}")));
    }
}
