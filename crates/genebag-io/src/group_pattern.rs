//! Groups that show in the samples' ids, as the mouse does in `309_1` and `309_2`.

use genebag_cohort::Annotations;
use genebag_core::{Note, counted, quoted, some_quoted};
use regex_lite::Regex;

/// The annotation that holds the groups.
pub(crate) const COLUMN: &str = "id stem";

pub(crate) struct GroupPattern(Regex);

impl GroupPattern {
    /// The error says what to give in its place.
    pub(crate) fn new(text: &str) -> Result<Self, String> {
        let advice = |cause| format!("give a regular expression, such as '^(.+)_' ({cause})");
        Regex::new(text).map(Self).map_err(advice)
    }

    /// Of alternatives that each capture, the one that matched counts.
    fn group<'a>(&self, id: &'a str) -> Option<&'a str> {
        let captures = self.0.captures(id)?;
        let found = captures.iter().skip(1).flatten().next().or(captures.get(0))?;
        Some(found.as_str()).filter(|group| !group.is_empty())
    }

    /// A name and a cell for each sample, which is empty where the id does not match.
    pub(crate) fn column(&self, ids: &[String]) -> (String, Vec<String>) {
        let cells = ids.iter().map(|id| self.group(id).unwrap_or_default().to_owned());
        (COLUMN.into(), cells.collect())
    }

    /// Refuses ids that do not match, and says what the groups in the `annotations` are like.
    pub(crate) fn check(&self, ids: &[String], annotations: &Annotations) -> Result<Note, String> {
        let group_count = annotations.require(COLUMN)?.levels().len();
        let mut ids: Vec<&String> = ids.iter().collect();
        ids.sort_unstable();
        let pattern = quoted(self.0.as_str());
        let unmatched: Vec<_> = ids.iter().filter(|id| self.group(id).is_none()).collect();
        if !unmatched.is_empty() {
            return Err(format!(
                "--group-pattern {pattern} finds no group in {}: {}; change the pattern so that \
                 it matches every id, or give a column of groups with --group",
                counted(unmatched.len(), "sample id"),
                some_quoted(unmatched)
            ));
        }
        let first = ids.first().map_or("", |id| id.as_str());
        let text = format!(
            "--group-pattern {pattern} puts {} in {}, such as {} in {}",
            counted(ids.len(), "sample"),
            counted(group_count, "group"),
            quoted(first),
            quoted(self.group(first).unwrap_or_default())
        );
        Ok(Note::info(text).with_kind("groups-from-ids"))
    }
}
