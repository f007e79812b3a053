//! Ways in which the ids of replicates share a stem.

use std::collections::BTreeMap;

use regex_lite::Regex;

/// A barcode's first three fields are the patient. Its first two are only the hospital.
const TCGA_PATIENT: &str = r"(?i)^TCGA.\w\w.\w{4}";

const FIELD: &str = "[^-_. ]+";
const SEPARATOR: &str = "[-_. ]";
const MOST_FIELDS: usize = 5;

const OTHER_PATTERNS: [&str; 5] = [
    // All but the last field, if there is more than one.
    r"^(.+?)(?:[-_. ][^-_. ]+)?$",
    // Up to the first number, or to the last before a letter: `P01a.bam`, `M3(2)`, `d1_M3r2`.
    r"^\D*\d+",
    r"^(.+?\d)(?:[A-Za-z]+\d*)?$",
    // A suffix that only some ids have: `NKI_12` and `NKI_12.1`, or `NKI_12_rep2`.
    r"^(.+?)(?:\.\d+)?$",
    r"(?i)^(.+?)(?:[-_. ]?(?:rep|replicate|dup|tech|run|lane|r)[-_. ]?\d*)?$",
];

/// The simpler of two that give the same stems comes first, and is the one that is suggested.
fn patterns() -> Vec<String> {
    let after = |fields: usize| match fields {
        0 => "^".into(),
        1 => format!("^{FIELD}{SEPARATOR}"),
        _ => format!("^(?:{FIELD}{SEPARATOR}){{{fields}}}"),
    };
    // The first few fields: `300_1`, `GTEX-1117F-0226`.
    let mut patterns: Vec<String> = (0..MOST_FIELDS).map(|before| after(before) + FIELD).collect();
    patterns.extend(OTHER_PATTERNS.map(String::from));
    // One later field that holds a number: `rep1_M3`, `GSM100_liver_M3_rep1`.
    patterns.extend((1..MOST_FIELDS).map(|before| after(before) + r"([^-_. ]*\d[^-_. ]*)"));
    patterns
}

/// The samples, as one value of `--group-pattern` would group them.
pub(crate) struct Stems {
    pub(crate) pattern: String,
    /// In the order of their first samples.
    pub(crate) groups: Vec<Vec<usize>>,
}

/// Each different way to group these ids, from the one with the most groups.
pub(crate) fn groupings(ids: &[String]) -> Vec<Stems> {
    let mut found: Vec<Stems> = Vec::from_iter(stems(TCGA_PATIENT, ids));
    if found.is_empty() {
        for stems in patterns().iter().filter_map(|pattern| stems(pattern, ids)) {
            if found.iter().all(|earlier| earlier.groups != stems.groups) {
                found.push(stems);
            }
        }
    }
    found.retain(|stems| stems.groups.len() < ids.len());
    found.sort_by_key(|stems| std::cmp::Reverse(stems.groups.len()));
    found
}

/// `None` unless every id matches.
fn stems(pattern: &str, ids: &[String]) -> Option<Stems> {
    let regex = Regex::new(pattern).ok()?;
    let mut by_stem: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (sample, id) in ids.iter().enumerate() {
        let captures = regex.captures(id)?;
        by_stem.entry(captures.get(1).or(captures.get(0))?.as_str()).or_default().push(sample);
    }
    let mut groups: Vec<Vec<usize>> = by_stem.into_values().collect();
    groups.sort_unstable();
    Some(Stems { pattern: pattern.into(), groups })
}
