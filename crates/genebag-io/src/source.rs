use std::path::PathBuf;

use genebag_cohort::{DEFAULT_LABEL, Roles};

use crate::format::name::Format;
use crate::orientation::Orientation;

/// Which files to read, and how.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// The file of expression values.
    pub matrix: PathBuf,
    /// A sample sheet, as text or a workbook, or a CLS file.
    pub samples: Option<PathBuf>,
    /// The column of classes. By default `label`, or the class that the format marks.
    pub label: Option<String>,
    /// The positive one of two classes. By default the last by its lower-cased name.
    pub positive: Option<String>,
    /// The column of units, such as patients, whose samples must stay together.
    pub group: Option<String>,
    /// The column of batches, such as sites or sequencing runs. It is never taken for a gene.
    pub batch: Option<String>,
    /// Pairs of column and value. A sample stays if it has one of the values of each column.
    pub filters: Vec<(String, String)>,
    /// Further annotation columns that must exist. They are never taken for genes.
    pub columns: Vec<String>,
    /// Genes or numeric clinical columns to leave out, as patterns with `*` and `?`.
    pub exclude: Vec<String>,
    /// Where the samples are in delimited text or a workbook. By default this is inferred.
    pub orientation: Option<Orientation>,
    /// A WHATWG label such as `windows-1252`, for text without a byte-order mark. By default UTF-8.
    pub encoding: Option<String>,
    /// The worksheet of the matrix or, if only the sample sheet is a workbook, of that.
    pub worksheet: Option<String>,
    /// The format of the matrix. By default it is recognised by its content.
    pub format: Option<Format>,
    /// A model's gene ids. They show where the genes of a plain matrix are.
    pub known_genes: Vec<String>,
}

impl Source {
    /// Reads `matrix` with every default.
    pub fn new(matrix: impl Into<PathBuf>) -> Self {
        Self { matrix: matrix.into(), ..Self::default() }
    }

    /// The parts that the annotation columns play.
    pub(crate) fn roles(&self) -> Roles {
        let mut roles = Roles::default();
        roles.label.clone_from(&self.label);
        roles.positive.clone_from(&self.positive);
        roles.group.clone_from(&self.group);
        roles.batch.clone_from(&self.batch);
        roles.columns.clone_from(&self.columns);
        roles
    }

    /// The annotation columns that were asked for by name.
    pub(crate) fn named_columns(&self) -> impl Iterator<Item = &str> {
        let filtered = self.filters.iter().map(|(column, _)| column);
        self.label
            .iter()
            .chain(&self.group)
            .chain(filtered)
            .chain(&self.batch)
            .chain(&self.columns)
            .map(String::as_str)
    }

    /// The annotation columns that are used if they exist.
    pub(crate) fn wanted_columns(&self) -> impl Iterator<Item = &str> {
        self.named_columns().chain([DEFAULT_LABEL])
    }
}
