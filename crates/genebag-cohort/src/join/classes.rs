//! Whether joined cohorts mean the same classes.

use std::collections::{BTreeMap, BTreeSet};

use genebag_core::{list_some, quoted, some_quoted};

use super::joined::FILE_COLUMN;
use crate::annotations::Annotations;
use crate::design::Pooling;

/// Refuses a cohort without labels, and classes that seem to go by two names.
///
/// A cohort may lack classes. But where none has them all and a class is one cohort's alone, as
/// with `tumor` here and `tumour` there, a classifier would only learn the laboratory.
#[doc(hidden)]
pub fn check_classes_agree(
    annotations: &Annotations,
    label: &str,
    merges: &[String],
) -> Result<(), String> {
    let (labels, files) = (annotations.require(label)?, annotations.require(FILE_COLUMN)?);
    let labels = Pooling::merging(labels, merges, true)?.apply(labels);
    let mut cohorts: BTreeMap<&String, BTreeSet<&String>> = BTreeMap::new();
    for (file, class) in files.values().iter().flatten().zip(labels.values()) {
        cohorts.entry(file).or_default().extend(class);
    }
    if let Some((name, _)) = cohorts.iter().find(|(_, classes)| classes.is_empty()) {
        return Err(format!(
            "no sample of {} has a label in column {}; give every cohort that column, or leave \
             this one out",
            quoted(name),
            quoted(labels.name())
        ));
    }
    let all: BTreeSet<&String> = cohorts.values().flatten().copied().collect();
    let holders = |class: &String| cohorts.values().filter(|own| own.contains(class)).count();
    let one_has_all = cohorts.values().any(|own| *own == all);
    // The audit warns of classes that coincide with the files.
    let each_has_one = cohorts.values().all(|own| own.len() == 1);
    if one_has_all || each_has_one || all.iter().all(|class| holders(class) > 1) {
        return Ok(());
    }
    let mut described: Vec<(&BTreeSet<&String>, String)> = Vec::new();
    for (name, classes) in &cohorts {
        if described.iter().all(|(earlier, _)| *earlier != classes) {
            described.push((classes, format!("{} has ({})", quoted(name), some_quoted(classes))));
        }
    }
    Err(format!(
        "the cohorts name their classes differently in column {}: {}; spell them alike, pool \
         them with --merge-classes or, if they are different classes, name each with --where",
        quoted(labels.name()),
        list_some(described.iter().map(|(_, text)| text))
    ))
}
