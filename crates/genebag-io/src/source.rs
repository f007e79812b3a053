//! Which files to read, and how.

use std::path::{Path, PathBuf};

use genebag_cohort::{Condition, DEFAULT_LABEL, Error, FILE_COLUMN, Provenance, Roles};
use genebag_core::{list_some, quoted};

use crate::error::Fault;
use crate::format::name::Format;
use crate::group_pattern::{self, GroupPattern};
use crate::object::held::Held;
use crate::orientation::Orientation;

/// Which files to read, and how.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Source {
    /// The file of expression values, or a folder with a file for each sample.
    pub matrix: PathBuf,
    /// A sample sheet, as text or a workbook, or a CLS file.
    pub samples: Option<PathBuf>,
    /// Further cohorts. All are joined on their shared genes, each taken to the log scale by its own
    /// steps. The column `file` names a sample's cohort, and is the batch unless `batch` names one.
    /// If every matrix holds one sample, they are one cohort.
    pub further_matrices: Vec<PathBuf>,
    /// A sheet for each further matrix. Without them, `samples` serves all.
    pub further_samples: Vec<PathBuf>,
    /// Whether joined cohorts keep their values, for prep steps that take the logarithm themselves.
    #[doc(hidden)]
    pub keeps_scale: bool,
    /// The column of classes. By default `label`, or the class that the format marks.
    pub label: Option<String>,
    /// The positive class. By default the last of two by its lower-cased name. With more than two
    /// classes, the others become one, `rest`.
    pub positive: Option<String>,
    /// Labels to pool, each as `NEW=A,B`.
    pub merge_classes: Vec<String>,
    /// Whether each group's mean is subtracted from its samples.
    pub paired: bool,
    /// The column of units, such as patients, whose samples must stay together.
    pub group: Option<String>,
    /// A regular expression that finds the group in each sample's id, in place of `group`. The
    /// group is the first capture, or else the whole match, and goes into the column `id stem`.
    pub group_pattern: Option<String>,
    /// The column of batches, such as sites or sequencing runs. It is never taken for a gene.
    pub batch: Option<String>,
    /// Clinical columns to learn from beside the genes. They are never taken for genes.
    pub covariates: Vec<String>,
    /// Columns whose values each get results of their own. They are never taken for genes.
    pub by: Vec<String>,
    /// Pairs of column and value. A sample stays if it has one of the values of each column.
    pub filters: Vec<(String, String)>,
    /// The conditions with another operator than `=`.
    #[doc(hidden)]
    pub comparisons: Vec<Condition>,
    /// Further annotation columns that must exist. They are never taken for genes.
    pub columns: Vec<String>,
    /// Genes or numeric clinical columns to leave out, as patterns with `*` and `?`.
    pub exclude: Vec<String>,
    /// The column that names the genes, of the gene map or else of the matrix. Several rows for one
    /// gene are summed if they hold counts, and otherwise averaged.
    pub gene_id: Option<String>,
    /// A table of ids, such as probes and symbols: one for all matrices, or one for each.
    pub gene_map: Vec<PathBuf>,
    /// Gene lists, matrices or tables. Only the genes that all of them have are kept.
    pub only_genes: Vec<PathBuf>,
    /// Whether every 0 stands for a missing value.
    pub zeros_missing: bool,
    /// The value of cells such as `Undetermined`, `ND` and `<LOD`. By default they are an error.
    pub undetected: Option<f64>,
    /// Where the samples are in delimited text or a workbook. By default this is inferred.
    pub orientation: Option<Orientation>,
    /// A WHATWG label such as `windows-1252`, for text without a byte-order mark. By default UTF-8.
    pub encoding: Option<String>,
    /// The encoding of the matrix, in place of `encoding`.
    pub matrix_encoding: Option<String>,
    /// The encoding of the sample sheet, in place of `encoding`.
    pub samples_encoding: Option<String>,
    /// The assay, layer or column of values, where a file has several. By default the counts, or
    /// else the first. Of an RData file, `OBJECT` or `OBJECT/NAME`.
    pub assay: Option<String>,
    /// The worksheet of the matrix or, if only the sample sheet is a workbook, of that.
    pub worksheet: Option<String>,
    /// The format of the matrix. By default it is recognised by its content.
    pub format: Option<Format>,
    /// A model's gene ids. They show where the genes of a plain matrix are.
    pub known_genes: Vec<String>,
    /// How that model's training data were read.
    #[doc(hidden)]
    pub training: Provenance,
    /// Columns that a model remembers. They need not exist, and are never taken for genes.
    #[doc(hidden)]
    pub known_columns: Vec<String>,
    /// Objects that stand in for some of the files.
    #[doc(hidden)]
    pub held: Held,
}

impl Source {
    /// Reads `matrix` with every default.
    pub fn new(matrix: impl Into<PathBuf>) -> Self {
        Self { matrix: matrix.into(), ..Self::default() }
    }

    /// All that `--where` asks for.
    pub(crate) fn conditions(&self) -> Vec<Condition> {
        let equalities = self.filters.iter().map(|(name, value)| Condition::equality(name, value));
        equalities.chain(self.comparisons.iter().cloned()).collect()
    }

    /// The names that the columns of `comparisons` may have. Not all of them exist.
    pub(crate) fn compared_columns(&self) -> impl Iterator<Item = &str> {
        self.comparisons.iter().flat_map(Condition::column_names)
    }

    /// The parts that the annotation columns play.
    #[doc(hidden)]
    pub fn roles(&self) -> Roles {
        let mut roles = Roles::default();
        roles.label.clone_from(&self.label);
        roles.positive.clone_from(&self.positive);
        roles.merge_classes.clone_from(&self.merge_classes);
        roles.paired = self.paired;
        roles.group = match self.group_pattern {
            Some(_) => Some(group_pattern::COLUMN.into()),
            None => self.group.clone(),
        };
        let by_file = (!self.further_matrices.is_empty()).then(|| FILE_COLUMN.into());
        roles.batch = self.batch.clone().or(by_file);
        roles.by.clone_from(&self.by);
        roles.covariates.clone_from(&self.covariates);
        roles.columns.clone_from(&self.columns);
        roles
    }

    pub(crate) fn matrices(&self) -> Vec<&Path> {
        [&self.matrix].into_iter().chain(&self.further_matrices).map(PathBuf::as_path).collect()
    }

    /// The paths of all matrices, for a message.
    #[doc(hidden)]
    pub fn matrices_in_words(&self) -> String {
        list_some(self.matrices().into_iter().map(Path::display))
    }

    /// An error about the annotations, which names the file that should hold them if that is one.
    pub(crate) fn unsuited(&self, problem: String) -> Error {
        match &self.samples {
            Some(sheet) if self.further_samples.is_empty() => {
                Fault::Setting(problem).in_file(sheet)
            }
            None if self.further_matrices.is_empty() => {
                Fault::Setting(problem).in_file(&self.matrix)
            }
            _ => Error::Setting(problem),
        }
    }

    /// The pattern that gives the groups, if there is one.
    pub(crate) fn checked_group_pattern(&self) -> Result<Option<GroupPattern>, Error> {
        let Some(text) = &self.group_pattern else { return Ok(None) };
        if self.group.is_some() {
            let problem = "--group and --group-pattern both say which samples belong together; \
                           leave one out";
            return Err(Error::Setting(problem.into()));
        }
        GroupPattern::new(text).map(Some).map_err(|advice| {
            Error::Setting(format!("--group-pattern does not take {}: {advice}", quoted(text)))
        })
    }

    /// The annotation columns that were asked for by name.
    pub(crate) fn named_columns(&self) -> impl Iterator<Item = &str> {
        let filtered = self.filters.iter().map(|(column, _)| column);
        self.label
            .iter()
            .chain(&self.group)
            .chain(filtered)
            .chain(&self.batch)
            .chain(&self.by)
            .chain(&self.covariates)
            .chain(&self.columns)
            .map(String::as_str)
    }

    /// The column that is to name the genes, or else those that named a model's.
    pub(crate) fn name_columns(&self) -> Vec<&str> {
        match &self.gene_id {
            Some(column) => vec![column],
            None => self.training.namings.iter().filter_map(|it| it.column.as_deref()).collect(),
        }
    }

    /// The annotation columns that are used if they exist.
    pub(crate) fn wanted_columns(&self) -> impl Iterator<Item = &str> {
        self.named_columns()
            .chain(self.compared_columns())
            .chain(self.known_columns.iter().map(String::as_str))
            .chain([DEFAULT_LABEL])
    }
}
