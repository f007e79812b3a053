//! From columns of text to numbered classes and groups.

use std::collections::HashMap;

use genebag_core::{Labels, quoted, some_quoted};

use crate::annotations::Annotations;
use crate::column::Column;
use crate::continuous::check_has_classes;

/// Says that there is no column `label`, and which columns could serve.
pub(crate) fn no_label(annotations: &Annotations) -> String {
    let describe = |column: &Column| {
        let classes = some_quoted(column.levels().iter().map(|level| level.0));
        format!("{} ({classes})", quoted(column.name()))
    };
    let candidates = annotations.columns().iter().filter(|column| column.could_be_label());
    let candidates: Vec<String> = candidates.take(10).map(describe).collect();
    match annotations.columns() {
        [] => "the samples have no labels; give a sample sheet or a CLS file with --samples".into(),
        columns if candidates.is_empty() => format!(
            "there is no column `label`, and none of {} looks like classes; name one with \
             --label, or give a sheet that has the classes with --samples",
            some_quoted(columns.iter().map(Column::name))
        ),
        _ => format!(
            "there is no column `label`; choose the classes with --label from {}",
            candidates.join(", ")
        ),
    }
}

/// The names of the classes, in the order of their numbers.
pub(crate) fn class_names(label: &Column, positive: Option<&str>) -> Result<Vec<String>, String> {
    check_has_classes(label)?;
    let mut names: Vec<String> = label.levels().iter().map(|level| level.0.to_owned()).collect();
    let column = quoted(label.name());
    match (&names[..], positive) {
        ([], _) => return Err(format!("no sample has a label in column {column}")),
        ([only], _) => {
            return Err(format!(
                "column {column} has only one class, {}, among these samples; at least two \
                 classes are needed",
                quoted(only)
            ));
        }
        ([first, _], Some(positive)) => {
            let positive =
                label.level(positive).map_err(|problem| format!("--positive: {problem}"))?;
            if positive == first {
                names.swap(0, 1);
            }
        }
        _ => {}
    }
    Ok(names)
}

/// The classes of the samples in `order`, each of which has a label among `class_names`.
pub(crate) fn number_classes(
    label: &Column,
    class_names: &[String],
    order: &[usize],
) -> Result<Labels, String> {
    let numbers: HashMap<&String, usize> = class_names.iter().zip(0..).collect();
    let names = order.iter().filter_map(|&sample| label.values()[sample].as_ref());
    let classes = names.map(|name| numbers[name]).collect();
    Labels::new(classes, class_names.len()).map_err(|error| error.to_string())
}

/// The groups of the samples in `order`.
///
/// A sample of unknown group is refused, as it might sit across a split from its own patient.
pub(crate) fn group_names<'a>(
    column: &'a Column,
    order: &[usize],
    ids: &[String],
) -> Result<Vec<&'a str>, String> {
    let (mut groups, mut lacking) = (Vec::new(), Vec::new());
    for &sample in order {
        match &column.values()[sample] {
            Some(group) => groups.push(group.as_str()),
            None => lacking.push(&ids[sample]),
        }
    }
    if !lacking.is_empty() {
        return Err(format!(
            "the group column {} has no value for {}; give every sample a group",
            quoted(column.name()),
            some_quoted(lacking)
        ));
    }
    Ok(groups)
}
