//! What a header says of one column: in its lines of types and flags, or in a prefix to its name.

use genebag_cohort::is_unknown;

use crate::unknown;

#[derive(Clone, Default)]
pub(super) struct Declaration {
    /// `None` leaves the type to the cells.
    pub(super) numeric: Option<bool>,
    pub(super) class: bool,
    /// Meta data, or the samples' weights.
    pub(super) meta: bool,
    pub(super) ignored: bool,
    /// The values of a discrete column, if its type lists them.
    values: Vec<String>,
}

pub(super) fn is_numeric_type(word: &str) -> Option<bool> {
    match word.to_ascii_lowercase().as_str() {
        "c" | "continuous" | "n" | "numeric" => Some(true),
        "d" | "discrete" | "categorical" | "s" | "string" | "text" | "t" | "time" => Some(false),
        _ => None,
    }
}

/// A role in lower case, a type in upper case, or one of each, and the name after the `#`.
pub(super) fn split_prefix(name: &str) -> Option<(&str, &str)> {
    name.split_once('#').filter(|(prefix, _)| {
        let roles = prefix.matches(['c', 'i', 'm', 'w']).count();
        let types = prefix.matches(['C', 'N', 'D', 'S', 'T']).count();
        !prefix.is_empty() && roles <= 1 && types <= 1 && roles + types == prefix.len()
    })
}

/// Words parted by spaces. A backslash keeps a space inside its word.
fn words(cell: &str) -> Vec<String> {
    cell.replace("\\ ", "\0").split(' ').map(|word| word.replace('\0', " ")).collect()
}

impl Declaration {
    pub(super) fn new(kind: &str, flags: &str) -> Self {
        let flags = words(&flags.to_ascii_lowercase());
        let has = |names: &[&str]| flags.iter().any(|flag| names.contains(&flag.as_str()));
        let (meta, ignored) = (has(&["meta", "m", "weight", "w"]), has(&["ignore", "i"]));
        let is_list = kind.contains(' ');
        Self {
            numeric: is_numeric_type(kind).or(is_list.then_some(false)),
            class: has(&["class", "c"]) && !meta && !ignored,
            meta,
            ignored,
            values: if is_list { words(kind) } else { Vec::new() },
        }
    }

    pub(super) fn from_prefix(prefix: &str) -> Self {
        Self::new(&prefix.replace(char::is_lowercase, ""), &prefix.replace(char::is_uppercase, ""))
    }

    /// Empties the cells of this column that are missing.
    pub(super) fn clear_missing(&self, cells: &mut [String]) {
        const IN_ORANGE: [&str; 5] = ["?", "~", ".", "NA", "nan"];
        cells.iter_mut().filter(|cell| IN_ORANGE.contains(&cell.as_str())).for_each(String::clear);
        if self.values.is_empty() {
            return unknown::clear_but_null(cells);
        }
        let declared: Vec<&String> = self.values.iter().filter(|value| is_unknown(value)).collect();
        for cell in cells {
            if is_unknown(cell) && !declared.contains(&&*cell) {
                cell.clear();
            }
        }
    }
}
