use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

const START: &str = "// chosen:";

/// Marks the values in a saved study that genebag chose for the data, and the user did not give.
///
/// A mark is a field's name and a digest of its value, as in `prep#1f0c66a2`, so a value that is
/// edited loses it. The marks are a comment, since format 1 can have no further field.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chosen(BTreeSet<String>);

impl Chosen {
    pub(super) fn read(study_file: &str) -> Self {
        let lines = study_file.lines().filter_map(|line| line.trim().strip_prefix(START));
        Self(lines.flat_map(str::split_whitespace).map(String::from).collect())
    }

    pub(crate) fn has(&self, field: &str, value: &str) -> bool {
        self.0.contains(&mark(field, value))
    }

    pub(crate) fn insert(&mut self, field: &str, value: &str) {
        self.0.insert(mark(field, value));
    }

    pub(crate) fn remove(&mut self, field: &str, value: &str) {
        self.0.remove(&mark(field, value));
    }

    /// The last lines of a saved study.
    pub(crate) fn comment(&self) -> String {
        if self.0.is_empty() {
            return String::new();
        }
        let marks = Vec::from_iter(self.0.iter().map(String::as_str)).join(" ");
        format!(
            "// genebag chose these values for the data, and warns if an edit calls for others.\n\
             {START} {marks}\n"
        )
    }
}

fn mark(field: &str, value: &str) -> String {
    let digest: String = Sha256::digest(value)[..4].iter().map(|it| format!("{it:02x}")).collect();
    format!("{field}#{digest}")
}
