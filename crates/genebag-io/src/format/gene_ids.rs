//! Gives every gene an id.

use genebag_cohort::name_genes_by_position;
use genebag_core::{Note, quoted};

use crate::hints::Hints;
use crate::names::{Meaning, RawColumns, numbered};

/// For genes in `count` rows: their `own` ids, unless one of the `others` has more of a model's.
/// An empty id is taken from another column of ids, or else from the position.
pub(crate) fn of_rows(
    own: Option<Vec<String>>,
    mut others: RawColumns,
    count: usize,
    hints: &Hints<'_>,
    notes: &mut Vec<Note>,
) -> Vec<String> {
    let Some(mut ids) = own else {
        let text = "no column holds gene ids, so the genes are numbered from 1";
        notes.push(Note::warning(text).with_kind("numbered-genes"));
        return numbered(count);
    };
    let known = |ids: &[String]| hints.known_genes_among(ids);
    if let Some((name, rival)) = others.iter_mut().rev().max_by_key(|(_, cells)| known(cells))
        && known(rival) > known(&ids)
    {
        let text = format!("the model's gene ids are in column {}", quoted(name));
        notes.push(Note::info(text).with_kind("gene-id-column"));
        std::mem::swap(&mut ids, rival);
    }
    others.retain(|(name, _)| Meaning::of(name) == Meaning::GeneId);
    for (_, cells) in others {
        for (id, cell) in ids.iter_mut().zip(cells).filter(|(id, _)| id.is_empty()) {
            *id = cell;
        }
    }
    name_genes_by_position(&mut ids, notes);
    ids
}
