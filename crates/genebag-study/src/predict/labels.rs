//! A cohort's labels as a model's classes.

use genebag_cohort::{Annotations, Column, fold};
use genebag_core::{Note, list_some, quoted, some_quoted};

/// The class that a label names: as it is spelt, as within one sheet, or as the same whole number.
pub(super) fn class_of(label: &str, classes: &[String]) -> Option<usize> {
    let equal = classes.iter().position(|class| class == label);
    equal.or_else(|| sole_class(label, classes, |text| Some(fold(text.trim())))).or_else(|| {
        let number = |text: &str| text.trim().parse::<f64>().ok();
        sole_class(label, classes, |text| number(text).filter(|number| number.fract() == 0.0))
    })
}

fn sole_class<K: PartialEq>(
    label: &str,
    classes: &[String],
    key: impl Fn(&str) -> Option<K>,
) -> Option<usize> {
    let own = Some(key(label)?);
    let mut alike = (0..classes.len()).filter(|&class| key(&classes[class]) == own);
    alike.next().filter(|_| alike.next().is_none())
}

pub(super) fn unknown_labels_warning(labels: &Column, classes: &[String]) -> Option<Note> {
    let levels = labels.levels().into_iter().map(|(label, _)| label);
    let unknown: Vec<&str> = levels.filter(|label| class_of(label, classes).is_none()).collect();
    (!unknown.is_empty()).then(|| {
        Note::warning(format!(
            "the model knows the classes {}, so samples labelled {} are called but left out of the \
             measures; if a label is another name for a class, say so with --merge-classes CLASS=LABEL",
            list_some(classes),
            list_some(unknown)
        ))
        .with_kind("unknown-labels")
    })
}

/// Says why nothing is scored, where the samples came with columns that might have held labels.
pub(super) fn unscored_note(
    labels: Option<&Column>,
    annotations: &Annotations,
    classes: &[String],
) -> Option<Note> {
    let reason = match labels {
        Some(labels) if labels.values().iter().any(Option::is_some) => return None,
        Some(labels) => format!("column {} is empty", quoted(labels.name())),
        None if annotations.columns().is_empty() => return None,
        None => "there is no column `label`".into(),
    };
    let holds_classes = |column: &&Column| {
        let levels = column.levels();
        !levels.is_empty() && levels.iter().all(|(value, _)| class_of(value, classes).is_some())
    };
    let likely = annotations.columns().iter().filter(holds_classes).map(Column::name);
    let advice = match likely.collect::<Vec<_>>()[..] {
        [] => format!(
            "--label can name a column of true classes, and the columns are {}",
            some_quoted(annotations.columns().iter().map(Column::name))
        ),
        ref names => {
            format!("the model's classes are in {}, which --label can name", some_quoted(names))
        }
    };
    let text = format!("{reason}, so nothing was scored against known classes; {advice}");
    Some(Note::info(text).with_kind("not-scored"))
}
