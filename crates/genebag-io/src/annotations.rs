use std::collections::HashMap;

use genebag_core::Note;
use unicode_normalization::UnicodeNormalization;

use crate::Error;
use crate::error::{quoted, some_quoted};
use crate::names::fold;
use crate::text::number::is_unknown;

/// Named columns of text with a cell for each sample, as the files spell them.
pub(crate) type RawColumns = Vec<(String, Vec<String>)>;

/// What is known about the samples besides their values, from the matrix file and the sheet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotations {
    columns: Vec<Column>,
}

impl Annotations {
    /// Tells columns of one name apart as `name`, `name.2` and so on.
    pub(crate) fn new(raw: RawColumns) -> Self {
        let mut seen: HashMap<String, usize> = HashMap::new();
        let columns = raw.into_iter().filter(|(name, _)| !name.is_empty()).map(|(name, cells)| {
            let count = *seen.entry(fold(&name)).and_modify(|count| *count += 1).or_insert(1);
            Column::new(if count == 1 { name } else { format!("{name}.{count}") }, &cells)
        });
        Self { columns: columns.collect() }
    }

    /// All columns: the sheet's, then those of the matrix file.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The column of this name, in any letter case.
    ///
    /// # Errors
    /// If there is none. The message lists those that exist.
    pub fn column(&self, name: &str) -> Result<&Column, Error> {
        self.find(name).ok_or_else(|| Error::Setting(self.absence(name)))
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Column> {
        let key = fold(name);
        self.columns.iter().find(|column| fold(&column.name) == key)
    }

    /// Says that there is no such column, and what there is.
    pub(crate) fn absence(&self, name: &str) -> String {
        const SHOWN: usize = 40;
        let names: Vec<String> =
            self.columns.iter().take(SHOWN).map(|column| quoted(&column.name)).collect();
        let instead = match self.columns.len() {
            0 => "the samples have no annotations, so give a sheet with --samples".into(),
            1..=SHOWN => format!("the columns are {}", names.join(", ")),
            _ => format!("the first columns are {}", names.join(", ")),
        };
        format!("there is no column {}; {instead}", quoted(name))
    }

    /// The annotations of the given samples, in that order.
    pub(crate) fn pick(mut self, samples: &[usize]) -> Self {
        for column in &mut self.columns {
            column.values = samples.iter().map(|&sample| column.values[sample].take()).collect();
        }
        self
    }
}

/// One annotation, such as the class or the patient.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    name: String,
    values: Vec<Option<String>>,
    /// The sets of spellings that became one value, each with the chosen one first.
    merged: Vec<Vec<String>>,
}

impl Column {
    fn new(name: String, cells: &[String]) -> Self {
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for cell in cells.iter().filter(|cell| !is_unknown(cell)) {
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

    /// The name as the file spells it.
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
    pub(crate) fn level(&self, value: &str) -> Result<&str, String> {
        let (key, levels) = (fold(value), self.levels());
        levels.iter().map(|level| level.0).find(|level| fold(level) == key).ok_or_else(|| {
            let found = match levels.len() {
                0 => "it is empty".into(),
                _ => format!("its values are {}", some_quoted(levels.iter().map(|level| level.0))),
            };
            format!("no sample has {} in column {}; {found}", quoted(value), quoted(&self.name))
        })
    }

    pub(crate) fn spelling_notes(&self) -> impl Iterator<Item = Note> {
        self.merged.iter().take(5).map(|same| {
            Note::info(format!(
                "in column {}, {} are taken as one value, {}",
                quoted(&self.name),
                some_quoted(same),
                quoted(&same[0])
            ))
        })
    }
}
