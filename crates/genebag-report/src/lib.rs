//! Figures and the HTML page.

use genebag_core::Note;
use genebag_pipeline::{Model, Predictions};
use genebag_study::Results;

/// One file of a report.
pub struct File {
    /// Its name.
    pub name: String,
    /// Its content.
    pub text: String,
}

/// The report of a study.
///
/// # Errors
/// If it cannot be drawn.
pub fn study_files(_: &Results) -> Result<Vec<File>, std::fmt::Error> {
    Ok(Vec::new())
}

/// Every name that `study_files` may use.
pub fn study_file_names(_: &[&str]) -> Vec<String> {
    Vec::new()
}

/// The report of a prediction.
///
/// # Errors
/// If it cannot be drawn.
pub fn prediction_files(
    _: &Model,
    _: &[String],
    _: &Predictions,
    _: Option<&[Option<usize>]>,
    _: &[Note],
) -> Result<Vec<File>, std::fmt::Error> {
    Ok(Vec::new())
}

/// Every name that `prediction_files` may use.
pub fn prediction_file_names() -> Vec<String> {
    Vec::new()
}
