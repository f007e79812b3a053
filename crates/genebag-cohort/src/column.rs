use std::collections::HashMap;

use genebag_core::{Note, quoted, some_quoted};
use unicode_normalization::UnicodeNormalization;

use crate::spelling::fold;

/// One annotation, such as the class or the patient.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    name: String,
    values: Vec<Option<String>>,
    /// The sets of spellings that became one value, each with the chosen one first.
    merged: Vec<Vec<String>>,
}

impl Column {
    /// An empty cell is missing.
    pub(crate) fn new(name: String, cells: &[String]) -> Self {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for cell in cells.iter().filter(|cell| !cell.is_empty()) {
            *counts.entry(cell).or_default() += 1;
        }
        let mut spellings: Vec<_> =
            counts.into_iter().map(|(text, count)| (fold(text), count, text)).collect();
        // The commonest spelling wins, then the shortest, then the one in lower case.
        spellings
            .sort_unstable_by(|a, b| (&a.0, b.1, a.2.len(), b.2).cmp(&(&b.0, a.1, b.2.len(), a.2)));
        let mut chosen: HashMap<&str, String> = HashMap::new();
        let mut merged = Vec::new();
        for same in spellings.chunk_by(|a, b| a.0 == b.0) {
            chosen.extend(same.iter().map(|spelling| (spelling.2, same[0].2.nfc().collect())));
            if same.len() > 1 {
                merged.push(same.iter().map(|spelling| spelling.2.to_owned()).collect());
            }
        }
        let values = cells.iter().map(|cell| chosen.get(cell.as_str()).cloned()).collect();
        Self { name, values, merged }
    }

    /// The name as it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A value for each sample, or `None` where it is missing. Values that differ only in letter
    /// case or spacing have one spelling, whatever the order of the samples.
    pub fn values(&self) -> &[Option<String>] {
        &self.values
    }

    /// The distinct values with their numbers of samples, ordered by their lower-cased names.
    pub fn levels(&self) -> Vec<(&str, usize)> {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for value in self.values.iter().flatten() {
            *counts.entry(value).or_default() += 1;
        }
        let mut levels: Vec<_> = counts.into_iter().collect();
        levels.sort_by_cached_key(|&(name, _)| (name.to_lowercase(), name));
        levels
    }

    /// Whether this looks like classes: 2 to 50 values, with two samples or more to a value on
    /// average, and at least two values that repeat.
    pub fn could_be_label(&self) -> bool {
        let levels = self.levels();
        let samples: usize = levels.iter().map(|level| level.1).sum();
        let repeated = levels.iter().filter(|level| level.1 > 1).count();
        levels.len() <= 50 && repeated >= 2 && 2 * levels.len() <= samples
    }

    /// The column's own spelling of `value`.
    #[doc(hidden)]
    pub fn level(&self, value: &str) -> Result<&str, String> {
        let (key, levels) = (fold(value), self.levels());
        levels.iter().map(|level| level.0).find(|level| fold(level) == key).ok_or_else(|| {
            let found = match levels.len() {
                0 => "it is empty".into(),
                _ => format!("its values are {}", some_quoted(levels.iter().map(|level| level.0))),
            };
            format!("no sample has {} in column {}; {found}", quoted(value), quoted(&self.name))
        })
    }

    /// Keeps the values of the given samples, in that order.
    pub(crate) fn keep(&mut self, samples: &[usize]) {
        self.values = samples.iter().map(|&sample| self.values[sample].take()).collect();
    }

    pub(crate) fn spelling_notes(&self) -> impl Iterator<Item = Note> {
        self.merged.iter().take(5).map(|same| {
            let text = format!(
                "in column {}, {} are taken as one value, {}",
                quoted(&self.name),
                some_quoted(same),
                quoted(&same[0])
            );
            Note::info(text).with_kind("merged-spellings")
        })
    }
}
