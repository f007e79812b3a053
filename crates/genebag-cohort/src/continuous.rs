//! Telling a column of classes from one of measurements or names.

use genebag_core::{quoted, some_quoted};

use crate::column::Column;

/// Refuses a label such as age or BMI, whose every value would become a class.
#[doc(hidden)]
pub fn check_has_classes(label: &Column) -> Result<(), String> {
    let levels = label.levels();
    let samples: usize = levels.iter().map(|level| level.1).sum();
    let singles = levels.iter().filter(|level| level.1 == 1).count();
    let numbers: Option<Vec<f64>> =
        levels.iter().map(|level| level.0.replace(',', ".").parse().ok()).collect();
    let seen = format!(
        "{} different values in {samples} samples ({})",
        levels.len(),
        some_quoted(levels.iter().map(|level| level.0))
    );
    let column = quoted(label.name());
    if numbers.is_some_and(|numbers| are_measurements(&numbers, singles)) {
        return Err(format!(
            "column {column} is continuous, with {seen}, and genebag predicts classes; name \
             another with --label, or add a column that cuts this one into classes"
        ));
    }
    if levels.len() > 10 && 2 * singles > samples {
        return Err(format!(
            "column {column} has {seen}, so it names samples and not classes; name another with \
             --label"
        ));
    }
    Ok(())
}

/// Classes that are coded by numbers are few, or else counted from 0 or 1 with several samples each.
fn are_measurements(distinct: &[f64], singles: usize) -> bool {
    let count = distinct.len();
    let are_codes =
        distinct.iter().all(|&code| code.fract() == 0.0 && (0.0..=count as f64).contains(&code));
    match count {
        ..5 => false,
        5..=10 => 2 * singles > count && !are_codes,
        _ => singles > count / 4 || !are_codes && (singles > 0 || count > 20),
    }
}
