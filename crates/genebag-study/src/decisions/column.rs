//! The last column of predictions.tsv under a minimum probability.

use genebag_io::Table;
use genebag_pipeline::Predictions;

pub(crate) const CONFIDENT: &str = "confident";

/// Adds a sample's cell, if the table has the column.
pub(crate) fn add_confident(table: &mut Table, predictions: &Predictions, sample: usize) {
    if predictions.decision().min_probability.is_some() {
        table.text(match predictions.is_confident(sample) {
            Some(true) => "true",
            Some(false) => "false",
            None => "NA",
        });
    }
}
