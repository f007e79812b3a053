//! Columns that cannot serve as covariates, or that give the classes away.

use std::collections::HashMap;

use genebag_cohort::{Column, cell_number};
use genebag_core::{Labels, Note, quoted, some_quoted};

/// Each category costs a weight, and no cohort has the samples for more.
const MOST_CATEGORIES: usize = 50;
/// In fewer samples, a column may follow the classes by chance.
const FEWEST_TO_TELL: usize = 10;

pub(super) fn check(column: &Column, is_numeric: bool, labels: &Labels) -> Result<(), String> {
    let (name, levels) = (quoted(column.name()), column.levels());
    let known: usize = levels.iter().map(|level| level.1).sum();
    let Some(&(first, _)) = levels.first() else {
        return Err(format!("covariate {name} is empty in every sample; leave it out"));
    };
    if levels.len() == 1
        || (is_numeric && levels.iter().all(|it| cell_number(it.0) == cell_number(first)))
    {
        let cure = if known < labels.len() { ", or fill in its empty cells" } else { "" };
        return Err(format!(
            "covariate {name} is constant: its only value is {}; leave it out{cure}",
            quoted(first)
        ));
    }
    let singles = levels.iter().filter(|level| level.1 == 1).count();
    let names_samples = singles == known || (levels.len() > 10 && 2 * singles > known);
    if !is_numeric && (names_samples || levels.len() > MOST_CATEGORIES) {
        let seen = match singles == known {
            true => "differs in every sample".into(),
            false => format!("has {} different values in {known} samples", levels.len()),
        };
        return Err(format!(
            "covariate {name} is text that {seen} ({}), so nothing can be learned from it; leave it \
             out, or pool its values into a few categories",
            some_quoted(levels.iter().map(|level| level.0))
        ));
    }
    if levels.len() == 2 && known == labels.len() && gives_classes(column, labels) {
        return Err(format!(
            "covariate {name} is the label under another name: each of its two values marks one \
             class; leave it out"
        ));
    }
    Ok(())
}

/// For a column such as the subtype that the classes were made from.
pub(super) fn leak_warning(column: &Column, labels: &Labels) -> Option<Note> {
    (column.could_be_label() && gives_classes(column, labels)).then(|| {
        let text = format!(
            "each value of covariate {} occurs in one class only; if the classes were derived from \
             it, leave it out",
            quoted(column.name())
        );
        Note::warning(text).with_kind("covariate-gives-class")
    })
}

/// Whether a sample's value tells its class, where many more groups than values bear that out.
fn gives_classes(column: &Column, labels: &Labels) -> bool {
    let mut class_of_value = HashMap::new();
    let mut has_value = vec![false; labels.group_count()];
    let mut has_class = vec![false; labels.class_count()];
    for (sample, value) in column.values().iter().enumerate() {
        let (Some(value), class) = (value, labels.classes()[sample]) else { continue };
        if *class_of_value.entry(value).or_insert(class) != class {
            return false;
        }
        (has_value[labels.groups()[sample]], has_class[class]) = (true, true);
    }
    let groups = has_value.iter().filter(|&&has| has).count();
    !has_class.contains(&false) && groups >= FEWEST_TO_TELL.max(4 * class_of_value.len())
}
