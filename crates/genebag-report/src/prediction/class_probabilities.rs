//! The table of each class's probability, beyond two classes.

use genebag_pipeline::Predictions;

use crate::page::{Page, Table};
use crate::words::percent;

/// More columns than these would not fit the page, so each sample's most probable classes are listed.
const MOST_COLUMNS: usize = 8;
const LISTED: [&str; 3] = ["Most probable", "Second", "Third"];

pub(super) fn add(page: &mut Page, ids: &[String], names: &[String], predictions: &Predictions) {
    let Some(probabilities) = predictions.class_probabilities() else { return };
    page.heading("Each class's probability");
    page.paragraph(
        "A sample's probabilities are scaled to add up to 100% over the classes, so that of the \
         call may differ a little from the one above. They take the sample to be of one of the \
         model's classes, and cannot show that it is of none. Where the genes say little, \
         a rare class gets more than its share.",
    );
    let has_columns = names.len() <= MOST_COLUMNS;
    let mut header = vec!["Sample"];
    if has_columns {
        header.extend(names.iter().map(String::as_str));
    } else {
        header.extend(LISTED);
    }
    let cells = |(sample, id): (usize, &String)| {
        let (mut cells, row) = (vec![id.clone()], probabilities.row(sample));
        if has_columns {
            cells.extend(row.iter().copied().map(percent));
        } else {
            cells.extend(most_probable(row, names));
        }
        cells
    };
    page.table(Table::excerpt(header, ids.iter().enumerate().map(cells), "predictions.tsv"));
}

fn most_probable(probabilities: &[f64], names: &[String]) -> Vec<String> {
    let mut classes: Vec<(&String, f64)> =
        names.iter().zip(probabilities.iter().copied()).collect();
    classes.sort_by(|one, other| other.1.total_cmp(&one.1));
    classes.truncate(LISTED.len());
    classes.into_iter().map(|(name, share)| format!("{name} ({})", percent(share))).collect()
}
