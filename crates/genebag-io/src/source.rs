use std::path::PathBuf;
use std::str::FromStr;

use genebag_cohort::{DEFAULT_LABEL, Roles};
use genebag_options::Opt;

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

type DataOpt = Opt<Source>;

/// The data options. The command's flags and the fields of a study's profile come from these rows.
const OPTIONS: &[DataOpt] = &[
    DataOpt::new("samples", "Sample sheet or .cls file; not needed if the matrix holds the labels")
        .path(|source, path| source.samples = Some(path.into())),
    DataOpt::new(
        "label",
        "Column of classes [default: `label`, or the class that the format marks]",
    )
    .text("COLUMN", |source, text| parse_into(&mut source.label, text)),
    DataOpt::new("positive", "The class that scores above 0 [default: the last by name]")
        .text("CLASS", |source, text| parse_into(&mut source.positive, text)),
    DataOpt::new(
        "group",
        "Column of patients, or of any unit that must stay on one side of every split",
    )
    .text("COLUMN", |source, text| parse_into(&mut source.group, text)),
    DataOpt::new("batch", "Column of batches, to plot and to check against the classes")
        .text("COLUMN", |source, text| parse_into(&mut source.batch, text)),
    DataOpt::new("where", "Use only these samples. Repeat it; values for one column add up")
        .text("COLUMN=VALUE", |source, text| {
            let (column, value) =
                text.split_once('=').ok_or("write COLUMN=VALUE, as in split=train")?;
            source.filters.push((column.trim().into(), value.trim().into()));
            Ok(())
        })
        .repeated(),
    DataOpt::new(
        "exclude",
        "Leave out genes or numeric columns by a pattern such as 'AFFX-*'. May be repeated",
    )
    .text("PATTERN", |source, pattern| {
        source.exclude.push(pattern.into());
        Ok(())
    })
    .repeated(),
    DataOpt::new(
        "samples_in",
        "`rows` or `columns`, where the file does not show which holds the samples",
    )
    .text("WHERE", |source, text| parse_into(&mut source.orientation, text)),
    DataOpt::new("format", "The matrix's format, where its content does not show it")
        .text("NAME", |source, text| parse_into(&mut source.format, text)),
    DataOpt::new("encoding", "Encoding of text that is not Unicode, such as windows-1252")
        .text("NAME", |source, text| parse_into(&mut source.encoding, text)),
    DataOpt::new("worksheet", "The worksheet that holds the matrix")
        .text("NAME", |source, text| parse_into(&mut source.worksheet, text)),
];

fn parse_into<T: FromStr<Err: ToString>>(field: &mut Option<T>, text: &str) -> Result<(), String> {
    *field = Some(text.parse().map_err(|cause: T::Err| cause.to_string())?);
    Ok(())
}

impl Source {
    /// Reads `matrix` with every default.
    pub fn new(matrix: impl Into<PathBuf>) -> Self {
        Self { matrix: matrix.into(), ..Self::default() }
    }

    /// Every data option, for the fronts to offer.
    #[doc(hidden)]
    pub fn options() -> Vec<&'static Opt<Self>> {
        OPTIONS.iter().collect()
    }

    /// The parts that the annotation columns play.
    #[doc(hidden)]
    pub fn roles(&self) -> Roles {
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
