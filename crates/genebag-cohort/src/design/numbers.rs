//! A column of text as numbers.

use genebag_core::{quoted, some_quoted};

use crate::column::Column;

/// Larger numbers could not be squared and summed.
const LARGEST: f64 = 1e100;

/// A number, also with a decimal comma or a typeset minus sign.
#[doc(hidden)]
pub fn cell_number(cell: &str) -> Option<f64> {
    let parsed = cell.parse().or_else(|_| cell.replace(',', ".").replace('−', "-").parse::<f64>());
    parsed.ok().filter(|number| number.abs() < LARGEST)
}

/// The same, unless its comma leaves a doubt.
pub(super) fn number(text: &str) -> Option<f64> {
    cell_number(text).filter(|_| !may_count_thousands(text))
}

/// `1,200` is 1200 to some and 1.2 to others.
#[doc(hidden)]
pub fn may_count_thousands(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '−', '+']);
    digits.split_once(',').is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3
    })
}

/// Each sample's number, where it has a value. The error names the column and the odd cells.
#[doc(hidden)]
pub fn numbers_in(column: &Column) -> Result<Vec<Option<f64>>, String> {
    let levels: Vec<&str> = column.levels().into_iter().map(|(value, _)| value).collect();
    // One cell such as `61,5` shows what the comma means in the others.
    let has_decimal_commas = levels.iter().any(|it| it.contains(',') && number(it).is_some());
    let read = if has_decimal_commas { cell_number } else { number };
    let odd: Vec<&str> = levels.iter().copied().filter(|cell| read(cell).is_none()).collect();
    if !odd.is_empty() {
        return Err(format!(
            "column {} has cells that are not plain numbers: {}; write each without a unit or a \
             mark for thousands, and leave unknown ones empty",
            quoted(column.name()),
            some_quoted(odd)
        ));
    }
    Ok(column.values().iter().map(|cell| read(cell.as_deref()?)).collect())
}
