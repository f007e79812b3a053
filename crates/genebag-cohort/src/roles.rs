/// The column that holds the classes, unless another is named.
#[doc(hidden)]
pub const DEFAULT_LABEL: &str = "label";

/// Which annotation columns play which part. Their names match in any letter case.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Roles {
    /// The column of classes. By default `label`.
    pub label: Option<String>,
    /// The positive class. By default the last of two by its lower-cased name. With more than two
    /// classes, the others become one, `rest`.
    pub positive: Option<String>,
    /// Labels to pool, each as `NEW=A,B`.
    pub merge_classes: Vec<String>,
    /// Whether each group's mean is subtracted from its samples. It needs `group`.
    pub paired: bool,
    /// The column of units, such as patients, whose samples must stay together.
    pub group: Option<String>,
    /// The column of batches, such as sites or sequencing runs.
    pub batch: Option<String>,
    /// Columns, such as age or grade, that a learner may use beside the expression values.
    pub covariates: Vec<String>,
    /// Columns, such as site or sex, whose values each get results of their own.
    pub by: Vec<String>,
    /// Further columns that must exist, such as the one that a scheme splits by.
    pub columns: Vec<String>,
}

impl Roles {
    /// The columns that are asked for by name.
    pub(crate) fn named_columns(&self) -> Vec<&str> {
        let names = self.label.iter().chain(&self.group).chain(&self.batch).chain(&self.columns);
        names.chain(&self.by).chain(&self.covariates).map(String::as_str).collect()
    }

    pub(crate) fn label_column(&self) -> &str {
        self.label.as_deref().unwrap_or(DEFAULT_LABEL)
    }
}
