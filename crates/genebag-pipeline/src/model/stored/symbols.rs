//! The symbols of a model's genes, which the file holds in a comment on its last line.
//!
//! They change no prediction. As a field they would put a model in format 2, which the first
//! release cannot open, only because its matrix had a column of symbols.

use std::collections::BTreeMap;

use crate::Error;

/// By gene id.
type Symbols = BTreeMap<String, String>;

const START: &str = "// symbols: ";

/// Nothing if there are no symbols.
pub(super) fn last_line(symbols: &Symbols) -> Result<String, Error> {
    if symbols.is_empty() {
        return Ok(String::new());
    }
    let map = ron::to_string(symbols).map_err(|cause| Error::Fit(cause.to_string()))?;
    Ok(format!("{START}{map}\n"))
}

/// A comment that was lost or changed costs the symbols, and never the model.
pub(super) fn read(text: &str) -> Symbols {
    let last_line = text.trim_end().rsplit('\n').next().unwrap_or_default();
    let map = last_line.trim_start().strip_prefix(START);
    map.and_then(|map| ron::from_str(map).ok()).unwrap_or_default()
}
