//! Ways in which the ids of replicates share a stem.

use std::collections::BTreeMap;

use regex_lite::Regex;

/// A barcode's first three fields are the patient. Its first two are only the hospital.
const TCGA_PATIENT: &str = r"(?i)^TCGA.\w\w.\w{4}";

/// The simpler of two that give the same stems is the one that is suggested.
const PATTERNS: [&str; 10] = [
    // The first field, the first two and the first three: `300_1`, `GTEX-1117F-0226`.
    r"^[^-_. ]+",
    r"^[^-_. ]+[-_. ][^-_. ]+",
    r"^[^-_. ]+[-_. ][^-_. ]+[-_. ][^-_. ]+",
    // All but the last field, if there is more than one.
    r"^(.+?)(?:[-_. ][^-_. ]+)?$",
    // Letters after a number: `P01a`, `M3r2`.
    r"^(.+?\d)(?:[A-Za-z]+\d*)?$",
    // A suffix that only some ids have: `NKI_12` and `NKI_12.1`, or `NKI_12_rep2`.
    r"^(.+?)(?:\.\d+)?$",
    r"(?i)^(.+?)(?:[-_. ]?(?:rep|replicate|dup|tech|run|lane|r)[-_. ]?\d*)?$",
    // The replicate first: `rep1_M3`.
    r"^[^-_. ]+[-_. ](.+)$",
    // The second field, and the last.
    r"^[^-_. ]+[-_. ]([^-_. ]+)",
    r"[^-_. ]+$",
];

/// The samples, as one value of `--group-pattern` would group them.
pub(crate) struct Stems {
    pub(crate) pattern: &'static str,
    /// In the order of their first samples.
    pub(crate) groups: Vec<Vec<usize>>,
}

/// Each different way to group these ids, from the one with the most groups.
pub(crate) fn groupings(ids: &[String]) -> Vec<Stems> {
    let mut found: Vec<Stems> = Vec::from_iter(stems(TCGA_PATIENT, ids));
    if found.is_empty() {
        for stems in PATTERNS.iter().filter_map(|pattern| stems(pattern, ids)) {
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
fn stems(pattern: &'static str, ids: &[String]) -> Option<Stems> {
    let regex = Regex::new(pattern).ok()?;
    let mut by_stem: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (sample, id) in ids.iter().enumerate() {
        let captures = regex.captures(id)?;
        by_stem.entry(captures.get(1).or(captures.get(0))?.as_str()).or_default().push(sample);
    }
    let mut groups: Vec<Vec<usize>> = by_stem.into_values().collect();
    groups.sort_unstable();
    Some(Stems { pattern, groups })
}
