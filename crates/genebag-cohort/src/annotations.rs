use std::collections::HashMap;

use genebag_core::{Note, counted, quoted};

use crate::column::Column;
use crate::error::Error;
use crate::ids::check_distinct_columns;
use crate::spelling::{as_read, fold, is_unknown};

/// What is known about the samples besides their values, as named columns of text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotations {
    columns: Vec<Column>,
    /// Each column's folded name, before those of one name were told apart.
    headings: Vec<String>,
}

impl Annotations {
    /// From pairs of a name and a cell for each sample, which are read as those of a sample sheet.
    ///
    /// A cell such as `NA` or the empty text is missing, and cells that differ only in letter case
    /// or spacing are one value. Columns of one name become `name`, `name.2` and so on, and a
    /// column without a name is left out.
    ///
    /// ```
    /// let cells = ["tumor", "Tumor ", "NA", "tumor", "normal"];
    /// let annotations = genebag_cohort::Annotations::from_columns([("label", cells)])?;
    ///
    /// assert_eq!(annotations.column("label")?.levels(), [("normal", 1), ("tumor", 3)]);
    /// # Ok::<(), genebag_cohort::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the columns differ in length.
    pub fn from_columns(
        columns: impl IntoIterator<Item = (impl AsRef<str>, impl IntoIterator<Item = impl AsRef<str>>)>,
    ) -> Result<Self, Error> {
        let mut read: Vec<(String, Vec<String>)> = Vec::new();
        for (name, cells) in columns {
            let name = as_read(name.as_ref());
            let mut cells: Vec<String> =
                cells.into_iter().map(|cell| as_read(cell.as_ref())).collect();
            cells.iter_mut().filter(|cell| is_unknown(cell)).for_each(String::clear);
            if let Some((first_name, first_cells)) = read.first()
                && first_cells.len() != cells.len()
            {
                let other = format!("column {} has {}", quoted(first_name), first_cells.len());
                return Err(Error::Setting(wrong_length(&name, cells.len(), &other)));
            }
            read.push((name, cells));
        }
        Ok(Self::from_read_columns(read))
    }

    /// From columns of one length, whose cells a reader has already freed of their padding, and
    /// has emptied where they are missing.
    #[doc(hidden)]
    pub fn from_read_columns(columns: Vec<(String, Vec<String>)>) -> Self {
        let mut annotations = Self::default();
        let mut seen: HashMap<String, usize> = HashMap::new();
        for (name, cells) in columns {
            if name.is_empty() {
                continue;
            }
            let heading = fold(&name);
            let count = seen.entry(heading.clone()).or_default();
            *count += 1;
            let name = if *count == 1 { name } else { format!("{name}.{count}") };
            annotations.columns.push(Column::new(name, &cells));
            annotations.headings.push(heading);
        }
        annotations
    }

    /// All columns, as they were given. From files: the sheet's, then those of the matrix file.
    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// The column of this name, in any letter case.
    ///
    /// # Errors
    /// If there is none. The message lists those that exist.
    pub fn column(&self, name: &str) -> Result<&Column, Error> {
        self.require(name).map_err(Error::Setting)
    }

    /// The column of this name, or the text of the error.
    #[doc(hidden)]
    pub fn require(&self, name: &str) -> Result<&Column, String> {
        let key = fold(name);
        let found = self.columns.iter().find(|column| fold(column.name()) == key);
        found.ok_or_else(|| self.absence(name))
    }

    /// Says that there is no such column, and what there is.
    fn absence(&self, name: &str) -> String {
        const SHOWN: usize = 40;
        let names: Vec<String> =
            self.columns.iter().take(SHOWN).map(|column| quoted(column.name())).collect();
        let instead = match self.columns.len() {
            0 => "the samples have no annotations, so give a sheet with --samples".into(),
            1..=SHOWN => format!("the columns are {}", names.join(", ")),
            _ => format!("the first columns are {}", names.join(", ")),
        };
        format!("there is no column {}; {instead}", quoted(name))
    }

    /// Says which spellings became one value, in the columns that are `used`.
    #[doc(hidden)]
    pub fn spelling_notes(&self, used: &[&str]) -> Vec<Note> {
        let used: Vec<String> = used.iter().map(|name| fold(name)).collect();
        let mut notes = Vec::new();
        for column in &self.columns {
            if used.contains(&fold(column.name())) {
                notes.extend(column.spelling_notes());
            }
        }
        notes
    }

    /// The annotations of the given samples, in that order. No sample may be given twice.
    #[doc(hidden)]
    #[must_use]
    pub fn pick(mut self, samples: &[usize]) -> Self {
        for column in &mut self.columns {
            column.keep(samples);
        }
        self
    }

    pub(crate) fn check_length(&self, samples: usize) -> Result<(), String> {
        for column in &self.columns {
            if column.values().len() != samples {
                let other = format!("the matrix has {}", counted(samples, "sample"));
                return Err(wrong_length(column.name(), column.values().len(), &other));
            }
        }
        Ok(())
    }

    /// Refuses two columns of one name, if that name is `used`.
    pub(crate) fn check_unambiguous(&self, used: &[&str]) -> Result<(), String> {
        let used: Vec<String> = used.iter().map(|name| fold(name)).collect();
        check_distinct_columns(self.headings.iter().filter(|heading| used.contains(heading)))
    }
}

fn wrong_length(column: &str, length: usize, other: &str) -> String {
    format!(
        "column {} has {}, but {other}; a column needs one value for each sample, in order",
        quoted(column),
        counted(length, "value")
    )
}
