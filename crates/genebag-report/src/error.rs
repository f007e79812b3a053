/// Why a figure or a page cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The results have no metric of this name.
    #[error("the results have no metric `{0}`; use a name from summary.tsv")]
    UnknownMetric(String),
    /// An input is empty.
    #[error("there are no {0} to show")]
    Empty(&'static str),
    /// An input belongs to other samples or to another model than the predictions do.
    #[error("the {0} do not match the predictions")]
    Mismatch(&'static str),
    /// The page's template failed.
    #[error("the page cannot be written: {0}")]
    Page(String),
}
