use std::fmt;
use std::str::FromStr;

use genebag_cohort::Error;
use genebag_core::quoted;

/// How a file lays out its samples. As text it is `rows` or `columns`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// A row for each sample, a column for each gene.
    SamplesInRows,
    /// A column for each sample, a row for each gene.
    SamplesInColumns,
}

impl Orientation {
    pub(crate) fn row_and_column_nouns(self) -> (&'static str, &'static str) {
        self.samples_and_genes("sample", "gene")
    }

    pub(crate) fn other(self) -> Self {
        self.samples_and_genes(Self::SamplesInColumns, Self::SamplesInRows).0
    }

    pub(crate) fn samples_and_genes<T>(self, rows: T, columns: T) -> (T, T) {
        match self {
            Self::SamplesInRows => (rows, columns),
            Self::SamplesInColumns => (columns, rows),
        }
    }
}

impl fmt::Display for Orientation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.samples_and_genes("rows", "columns").0)
    }
}

impl FromStr for Orientation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.to_ascii_lowercase().as_str() {
            "rows" => Ok(Self::SamplesInRows),
            "columns" => Ok(Self::SamplesInColumns),
            _ => Err(Error::Setting(format!("{} is neither rows nor columns", quoted(text)))),
        }
    }
}
