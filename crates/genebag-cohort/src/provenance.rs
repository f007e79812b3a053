//! What was done to a cohort before prep, so that a model can do the same to new samples.

use genebag_core::quoted;

use crate::design::Pooling;

/// How a cohort's genes were named, and what it was joined from.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Provenance {
    /// One for each matrix whose genes were renamed.
    pub namings: Vec<GeneNaming>,
    /// The assay that was asked for, if the file had several.
    pub assay: Option<String>,
    /// The names of the cohorts, if several were joined.
    pub cohorts: Vec<String>,
    /// Whether each of those was taken to the log scale by its own steps.
    pub own_logs: bool,
    /// Which labels were pooled into one class.
    pub pooling: Pooling,
    /// The column of groups, if each group's mean was subtracted. The engine fills it in.
    pub paired_by: Option<String>,
}

impl Provenance {
    /// Whether the rows of one gene were summed, as counts are.
    pub fn has_summed(&self) -> bool {
        self.namings.iter().any(|naming| naming.summed)
    }
}

/// How the rows of one matrix became genes.
#[doc(hidden)]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GeneNaming {
    /// The column that held the names.
    pub column: Option<String>,
    /// The name of the map's file, if that had the column.
    pub map: Option<String>,
    /// Whether the rows of one gene were summed, and not averaged.
    pub summed: bool,
    /// Each id that was replaced, with its gene.
    pub probes: Vec<(String, String)>,
}

impl GeneNaming {
    /// Ends the sentence "The genes were named by".
    pub fn in_words(&self) -> String {
        match (&self.column, &self.map) {
            (Some(column), Some(map)) => format!("column {} of {}", quoted(column), quoted(map)),
            (Some(column), None) => format!("column {}", quoted(column)),
            (None, Some(map)) => format!("the map {}", quoted(map)),
            (None, None) => "a map".into(),
        }
    }
}
