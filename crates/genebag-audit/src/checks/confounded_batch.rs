//! Batches that coincide with the classes.

use std::collections::BTreeMap;

use genebag_cohort::Column;
use genebag_core::{Labels, list_some};

use super::check::Check;
use crate::columns::batch_columns;
use crate::data::Data;
use crate::finding::Finding;

pub(super) const CHECK: Check = Check::new("confounded-batch", look);

fn look(data: &Data<'_>) -> Option<Finding> {
    let mut columns = batch_columns(&data.cohort.annotations, data.roles);
    columns.retain(|column| coincides(column, data.labels));
    if columns.is_empty() {
        return None;
    }
    let seen = format!(
        "the classes coincide with the column {}, so the two cannot be told apart: a classifier may \
         learn the batch and not the biology",
        list_some(columns.iter().map(|column| column.name()))
    );
    Some(Finding::new(seen, "only batches that hold every class can settle it").inflating())
}

/// Whether knowing the batch gives away nearly every sample's class.
fn coincides(column: &Column, labels: &Labels) -> bool {
    let mut batches: BTreeMap<&Option<String>, Vec<usize>> = BTreeMap::new();
    for (batch, &class) in column.values().iter().zip(labels.classes()) {
        batches.entry(batch).or_insert_with(|| vec![0; labels.class_count()])[class] += 1;
    }
    let errors =
        |sizes: &Vec<usize>| sizes.iter().sum::<usize>() - sizes.iter().max().unwrap_or(&0);
    let left: usize = batches.values().map(errors).sum();
    batches.len() * 2 <= labels.len() && left * 10 <= errors(&labels.class_sizes())
}
