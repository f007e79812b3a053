//! The column of a matrix that has the genes' symbols.

use super::layout::{Layout, Role};
use crate::orientation::Orientation;
use crate::symbols::symbol_column;

/// Has the column read, if the genes are in rows and their ids are not the symbols already.
pub(super) fn claim(layout: &mut Layout) -> Option<usize> {
    if layout.orientation == Orientation::SamplesInRows {
        return None;
    }
    let mut headings = Vec::new();
    for (name, &role) in layout.names.iter().zip(&layout.roles) {
        // Ids of every kind stand under `gene`.
        let is_no_rival = role == Role::GeneId && name.eq_ignore_ascii_case("gene");
        headings.push(if role.is_value() || is_no_rival { "" } else { name.as_str() });
    }
    let column = symbol_column(headings.into_iter());
    let column = column.filter(|&column| layout.roles[column] != Role::GeneId)?;
    if layout.roles[column] == Role::Skip {
        layout.roles[column] = Role::Symbol;
    }
    Some(column)
}

/// `texts` has the cells of each column of text.
pub(super) fn cells(column: usize, layout: &Layout, texts: &[Vec<String>]) -> Vec<String> {
    texts[layout.roles[..column].iter().filter(|role| role.is_text()).count()].clone()
}
