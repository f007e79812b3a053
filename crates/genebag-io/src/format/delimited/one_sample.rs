//! Tables whose columns are measures of one sample, which the file's name then names.

use std::collections::BTreeMap;

use genebag_core::{Note, quoted};

use super::measures;
use super::quantifiers::{OWN_FILE_NAMES, QUANTIFIERS, Quantifier};
use super::survey::Survey;
use crate::file_name::sample_name;
use crate::format::layout::{Layout, Role};
use crate::hints::Hints;
use crate::names::word_of;
use crate::orientation::Orientation;

/// The layout of a file that one of the known quantifiers wrote.
pub(super) fn of_quantifier(
    survey: &Survey<'_>,
    hints: &Hints<'_>,
    notes: &mut Vec<Note>,
) -> Option<Layout> {
    const MOST_COLUMNS: usize = 50;
    if hints.orientation == Some(Orientation::SamplesInRows) || survey.names.len() > MOST_COLUMNS {
        return None;
    }
    let (quantifier, roles) =
        QUANTIFIERS.iter().find_map(|known| Some((known, roles_in(known, &survey.names)?)))?;
    let mut layout = survey.layout(Orientation::SamplesInColumns, roles);
    let source = format!("column {} from {}", quoted(quantifier.values), quantifier.program);
    name_by_file(&mut layout, &source, hints, notes);
    Some(layout)
}

fn roles_in(quantifier: &Quantifier, names: &[String]) -> Option<Vec<Role>> {
    let column = |heading: &str| names.iter().position(|name| word_of(name) == word_of(heading));
    column(quantifier.mark)?;
    let (ids, values) = (column(quantifier.ids[0])?, column(quantifier.values)?);
    if names.iter().filter(|name| is_copy_of(name, &names[values])).count() > 1 {
        return None;
    }
    let mut roles = vec![Role::Skip; names.len()];
    for other in quantifier.ids.iter().filter_map(|heading| column(heading)) {
        roles[other] = Role::Text;
    }
    (roles[ids], roles[values]) = (Role::GeneId, Role::Value);
    Some(roles)
}

/// Files that were pasted side by side repeat a heading, or number it as in `TPM.1`.
fn is_copy_of(name: &str, heading: &str) -> bool {
    name.strip_prefix(heading).is_some_and(|rest| !rest.contains(char::is_alphabetic))
}

/// Keeps one column of values if all have headings such as `count` and `TPM`.
pub(super) fn pick_measure(layout: &mut Layout, hints: &Hints<'_>, notes: &mut Vec<Note>) {
    let mut columns_by_rank = BTreeMap::new();
    for column in (0..layout.roles.len()).filter(|&column| layout.roles[column].is_value()) {
        let name = &layout.names[column];
        let Some(rank) = measures::rank(name) else { return };
        if hints.is_in_sheet(name) || columns_by_rank.insert(rank, column).is_some() {
            return;
        }
    }
    let Some((_, chosen)) = columns_by_rank.pop_first() else { return };
    for other in columns_by_rank.into_values() {
        layout.roles[other] = Role::Skip;
    }
    let source = format!("column {}", quoted(&layout.names[chosen]));
    name_by_file(layout, &source, hints, notes);
}

/// Names the one column of values, and says what its `source` is.
pub(super) fn name_by_file(
    layout: &mut Layout,
    source: &str,
    hints: &Hints<'_>,
    notes: &mut Vec<Note>,
) {
    let sample = sample_name(hints.path, &OWN_FILE_NAMES);
    let text = format!("the file holds one sample, {}; its values are {source}", quoted(&sample));
    notes.push(Note::info(text).with_kind("one-sample-file"));
    if let Some(column) = layout.roles.iter().position(|role| role.is_value()) {
        layout.names[column] = sample;
    }
}
