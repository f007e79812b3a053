//! Rust's values as R's.

use savvy::{NotAvailableValue, NullSexp, OwnedListSexp, OwnedLogicalSexp, OwnedRealSexp, Sexp};
use serde_json::Value;

pub(crate) fn named_list<T>(
    items: impl IntoIterator<Item = (impl AsRef<str>, T), IntoIter: ExactSizeIterator>,
    convert: impl Fn(T) -> savvy::Result<Sexp>,
) -> savvy::Result<Sexp> {
    let items = items.into_iter();
    let mut list = OwnedListSexp::new(items.len(), true)?;
    for (place, (name, item)) in items.enumerate() {
        // The name comes first: making it could collect a value that no list holds yet.
        list.set_name(place, name.as_ref())?;
        list.set_value(place, convert(item)?)?;
    }
    list.into()
}

/// NaN becomes `NA`.
pub(crate) fn numbers(mut numbers: Vec<f64>) -> savvy::Result<Sexp> {
    numbers.iter_mut().filter(|number| number.is_nan()).for_each(|number| *number = f64::na());
    // savvy's `try_from_iter` makes one element of none.
    OwnedRealSexp::try_from_slice(numbers)?.into()
}

pub(crate) fn flags(flags: &[Option<bool>]) -> savvy::Result<Sexp> {
    let mut vector = OwnedLogicalSexp::new(flags.len())?;
    for (place, flag) in flags.iter().enumerate() {
        match *flag {
            Some(flag) => vector.set_elt(place, flag)?,
            None => vector.set_na(place)?,
        }
    }
    vector.into()
}

/// An array of texts or of numbers becomes a vector, and any other a list.
pub(crate) fn json(value: &Value) -> savvy::Result<Sexp> {
    match value {
        Value::Null => Ok(NullSexp.into()),
        Value::Bool(flag) => (*flag).try_into(),
        Value::Number(number) => number.as_f64().unwrap_or(f64::NAN).try_into(),
        Value::String(text) => text.as_str().try_into(),
        Value::Object(fields) => named_list(fields, json),
        Value::Array(items) => {
            if let Some(texts) = items.iter().map(Value::as_str).collect::<Option<Vec<_>>>() {
                return texts.try_into();
            }
            if let Some(all) = items.iter().map(Value::as_f64).collect() {
                return numbers(all);
            }
            let mut list = OwnedListSexp::new(items.len(), false)?;
            for (place, item) in items.iter().enumerate() {
                list.set_value(place, json(item)?)?;
            }
            list.into()
        }
    }
}
