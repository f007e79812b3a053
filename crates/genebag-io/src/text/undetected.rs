//! Cells that say a gene was measured and not found. They are no missing values: imputing them
//! would turn absent into average.

use genebag_core::quoted;

use super::notation::Notation;

/// In lower case, without spaces and punctuation.
const WORDS: [&str; 17] = [
    "undetermined",
    "undet",
    "undetected",
    "undetectable",
    "notdetected",
    "notdetectable",
    "nondetect",
    "nondetected",
    "nondetectable",
    "nd",
    "noct",
    "nocq",
    "nocp",
    "noamp",
    "noamplification",
    "notamplified",
    "oor<",
];

/// These count after `<`, `below` or its `B`, as in `<LOD` and `BLQ`.
const LIMITS: [&str; 13] = [
    "lod",
    "llod",
    "loq",
    "lloq",
    "dl",
    "ld",
    "lq",
    "ql",
    "mdl",
    "limit",
    "detection",
    "detectionlimit",
    "limitofdetection",
];

/// Whether this is `Undetermined`, `ND`, `<LOD` or their like.
pub(crate) fn is_undetected(cell: &str) -> bool {
    if !(2..=30).contains(&cell.len()) {
        return false;
    }
    let mut word = cell.to_ascii_lowercase();
    word.retain(|character| !" ._-/".contains(character));
    let limit = ["<", "below", "b"].iter().find_map(|sign| word.strip_prefix(sign));
    WORDS.contains(&word.as_str()) || limit.is_some_and(|limit| LIMITS.contains(&limit))
}

/// Reads a cell of values, with the value that `--undetected` has `given` for such words.
pub(crate) fn parse(cell: &str, notation: Notation, given: Option<f64>) -> Result<f64, String> {
    notation.parse(cell).or_else(|problem| value(cell, notation, given).unwrap_or(Err(problem)))
}

/// What such a cell, or a limit such as `>40`, is worth. `None` for any other text.
fn value(cell: &str, notation: Notation, given: Option<f64>) -> Option<Result<f64, String>> {
    if is_undetected(cell) {
        return Some(given.ok_or_else(|| {
            format!(
                "{} says that nothing was detected; give such cells a value with --undetected, \
                 which for qPCR is the last cycle, as in --undetected 40",
                quoted(cell)
            )
        }));
    }
    let limit = cell.strip_prefix(['<', '≤', '>', '≥'])?.trim_start_matches(['=', ' ']);
    let limit = notation.parse(limit).ok().filter(|limit| limit.is_finite())?;
    // `>5000` in an immunoassay is too much to measure, and must not take the value of too little.
    let is_upper = cell.starts_with(['<', '≤']);
    Some(match given {
        Some(value) if value == limit || (value < limit) == is_upper => Ok(value),
        Some(value) => Err(format!(
            "{} rules out the {value} of --undetected; write a number in its place",
            quoted(cell)
        )),
        None => Err(format!(
            "{} is a limit and not a number; if it means that nothing was detected, give such \
             cells a value with --undetected",
            quoted(cell)
        )),
    })
}
