//! R's vectors as numbers, or as the cells of a sheet.

use genebag_cohort::MOST_GENES;

use super::stream::{NA, damaged};
use super::tree::{Item, Value};
use crate::binary::cells::{SECONDS_IN_A_DAY, days_text};
use crate::error::Fault;
use crate::limits::too_many;
use crate::object::frame::number_text;

pub(super) fn widened(integer: i32) -> f64 {
    if integer == NA { f64::NAN } else { integer.into() }
}

/// As R's `is.numeric` has it. A column that is all `NA` is logical when it is read.
pub(super) fn is_numeric(vector: Item<'_>) -> bool {
    let are_no_amounts = ["factor", "Date", "POSIXct"].iter().any(|class| vector.inherits(class));
    match vector.value() {
        Value::Integers(_) | Value::Doubles(_) | Value::Sequence { .. } => !are_no_amounts,
        Value::Logicals(truths) => truths.iter().all(|&truth| truth == NA),
        value => matches!(value, Value::Skipped),
    }
}

/// A copy, of a vector no longer than a column may be. `None` if it holds no numbers.
pub(super) fn numbers(vector: Item<'_>) -> Result<Option<Vec<f64>>, Fault> {
    let length = match vector.value() {
        Value::Logicals(numbers) | Value::Integers(numbers) => numbers.len(),
        Value::Doubles(numbers) => numbers.borrow().len(),
        Value::Sequence { length, .. } => *length,
        Value::Skipped => usize::MAX,
        _ => return Ok(None),
    };
    // A sparse matrix has one more start than lines.
    if length > MOST_GENES + 1 {
        return Err(too_many(MOST_GENES, "rows"));
    }
    Ok(Some(match vector.value() {
        Value::Logicals(numbers) | Value::Integers(numbers) => {
            numbers.iter().copied().map(widened).collect()
        }
        // The package bit64 keeps its integers in the bits of doubles.
        Value::Doubles(numbers) if vector.inherits("integer64") => {
            let whole = |number: &f64| match number.to_bits().cast_signed() {
                i64::MIN => f64::NAN,
                whole => whole as f64,
            };
            numbers.borrow().iter().map(whole).collect()
        }
        Value::Doubles(numbers) => numbers.borrow().clone(),
        &Value::Sequence { first, step, .. } => {
            (0..length).map(|place| first + step * place as f64).collect()
        }
        _ => Vec::new(),
    }))
}

/// `None` for what has no single value for a row, such as a list.
pub(super) fn cells(vector: Item<'_>) -> Result<Option<Vec<String>>, Fault> {
    let allowance = &vector.tree.allowance;
    if vector.inherits("Rle") {
        return runs(vector);
    }
    let source = match vector.value() {
        Value::Texts(texts) => return checked(texts, vector).map(Some),
        &Value::AsText(numbers) => vector.tree.item(numbers),
        _ => vector,
    };
    let Some(numbers) = numbers(source)? else { return Ok(None) };
    if let Some(levels) = vector.attribute("levels") {
        let places = numbers.iter().map(|&code| (code as usize).checked_sub(1));
        return allowance.levels_at(&cells(levels)?.unwrap_or_default(), places).map(Some);
    }
    allowance.charge(numbers.len(), 0)?;
    let text: fn(f64) -> String = match vector.value() {
        Value::Logicals(_) => logical_text,
        _ if vector.inherits("Date") => days_text,
        _ if vector.inherits("POSIXct") => |seconds| days_text(seconds / SECONDS_IN_A_DAY),
        _ => number_text,
    };
    Ok(Some(numbers.into_iter().map(text).collect()))
}

/// For names that an object may lack.
pub(super) fn ids(names: Option<Item<'_>>) -> Result<Option<Vec<String>>, Fault> {
    Ok(names.map(cells).transpose()?.flatten())
}

/// A name or a cell, unless its bytes were no text.
pub(super) fn text(text: &str, owner: Item<'_>) -> Result<String, Fault> {
    if text.contains(char::REPLACEMENT_CHARACTER) {
        return Err(Fault::new(owner.tree.decoding.problem()));
    }
    owner.tree.allowance.charge(1, text.len())?;
    Ok(text.into())
}

fn checked(texts: &[String], owner: Item<'_>) -> Result<Vec<String>, Fault> {
    texts.iter().map(|own| text(own, owner)).collect()
}

fn logical_text(truth: f64) -> String {
    if truth.is_nan() {
        ""
    } else if truth == 0.0 {
        "FALSE"
    } else {
        "TRUE"
    }
    .into()
}

/// Bioconductor's Rle: values, and how often each repeats.
fn runs(vector: Item<'_>) -> Result<Option<Vec<String>>, Fault> {
    let values = ids(vector.attribute("values"))?;
    let lengths = vector.attribute("lengths").map(numbers).transpose()?.flatten();
    let (Some(values), Some(lengths)) = (values, lengths) else { return Ok(None) };
    let mut places = Vec::new();
    for (place, length) in lengths.into_iter().enumerate() {
        let end = places.len().saturating_add(length as usize);
        if end > MOST_GENES {
            return Err(damaged("a column is longer than any table"));
        }
        places.resize(end, Some(place));
    }
    vector.tree.allowance.levels_at(&values, places.into_iter()).map(Some)
}
