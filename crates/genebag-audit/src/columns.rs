//! The columns of a sample sheet that hold batches or patients, by their names.

use genebag_cohort::{Annotations, Column, Roles};

const BATCH_WORDS: [&str; 12] = [
    "batch", "site", "centre", "center", "lab", "plate", "run", "lane", "flowcell", "platform",
    "hospital", "scanner",
];
const GROUP_WORDS: [&str; 5] = ["patient", "individual", "subject", "donor", "participant"];

/// A column that is named like `patient` and holds some value more than once.
#[doc(hidden)]
pub fn likely_group(annotations: &Annotations) -> Option<&Column> {
    annotations.columns().iter().find(|column| {
        let name = column.name().to_lowercase();
        let stem = name.trim_end_matches("id").trim_end_matches(|c: char| !c.is_alphabetic());
        GROUP_WORDS.contains(&stem) && column.levels().iter().any(|(_, count)| *count > 1)
    })
}

/// The columns that are asked for by name, or have a name such as `batch` or `site`.
pub(crate) fn batch_columns<'a>(annotations: &'a Annotations, roles: &Roles) -> Vec<&'a Column> {
    let is_batch = |column: &&Column| {
        let is = |name: &String| column.name().eq_ignore_ascii_case(name);
        let name = column.name().to_lowercase();
        let mut words = name.split(|c: char| !c.is_alphabetic());
        let is_asked = roles.batch.iter().chain(&roles.columns).any(is);
        !roles.label.iter().any(is) && (is_asked || words.any(|word| BATCH_WORDS.contains(&word)))
    };
    annotations.columns().iter().filter(is_batch).collect()
}
