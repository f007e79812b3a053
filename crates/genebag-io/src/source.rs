use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use genebag_cohort::{DEFAULT_LABEL, Error, Roles};
use genebag_core::quoted;

use crate::hints::Hints;
use crate::sheet::Sheet;
use crate::text::{self, Opening};
use crate::{Contents, Format, format};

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

    /// Reads the matrix, joins the sheet to it, and applies the filters and exclusions. The samples
    /// keep the file's order, and need no labels.
    ///
    /// # Errors
    /// If a file is unreadable, malformed, ambiguous or too large, if the two do not share their
    /// samples, or if a column or value that is named here does not exist.
    pub fn read(&self) -> Result<Contents, Error> {
        let sheet = self.samples.as_deref().map(|path| Sheet::read(path, self)).transpose()?;
        let hints = Hints::new(self, sheet.as_ref());
        let opening = Opening {
            encoding: self.encoding.as_deref(),
            worksheet: self.worksheet.as_deref(),
            headings: &[],
        };
        let (format, parsed) =
            text::read(&self.matrix, opening, |lines| format::read(lines, self.format, &hints))?;
        Contents::assemble(self, format, parsed, sheet)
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

/// A file's name without its extensions.
///
/// ```
/// assert_eq!(genebag_io::profile_name("data/colon.tsv.gz".as_ref()), "colon");
/// assert_eq!(genebag_io::profile_name("cohort.v2.CSV".as_ref()), "cohort.v2");
/// ```
pub fn profile_name(path: &Path) -> String {
    let packed = path.extension().is_some_and(|last| last.eq_ignore_ascii_case("gz"));
    let unpacked = if packed { &path.with_extension("") } else { path };
    unpacked.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
