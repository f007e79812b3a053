//! Notices a model's own training samples in a cohort, on which no figure is an estimate.

use std::collections::{BTreeMap, BTreeSet};

use genebag_cohort::{Annotations, Cohort, Column, Roles};
use genebag_core::{Dataset, Note, SampleSubset, Samples};
use genebag_pipeline::Model;

/// The kind of the warning. A report gives no verdict beside it.
#[doc(hidden)]
pub const TRAINING_SET_WARNING: &str = "training-set";

/// Each costs a pass over its samples.
const MOST_CANDIDATES: usize = 32;

/// `classes` has each sample's class, where the model knows it.
pub(super) fn warning(
    model: &Model,
    data: &Dataset,
    annotations: &Annotations,
    groups: Option<&Column>,
    classes: Option<&[Option<usize>]>,
) -> Option<Note> {
    let (total, size) = (data.sample_ids().len(), model.training_size());
    let is_training_set = |rows: &Vec<usize>| match model.has_statistics_of(data, rows) {
        Some(has_them) => has_them,
        None => classes
            .and_then(|classes| as_trained(model, data, rows, classes, groups))
            .is_some_and(|cohort| model.has_hash_of(&cohort)),
    };
    if !candidates(total, size, annotations, classes).iter().any(is_training_set) {
        return None;
    }
    let seen = if size == total {
        format!("these {total} samples are the model's training set")
    } else {
        format!("{size} of these {total} samples are the model's training set")
    };
    let others = if size == total { "" } else { ", or predict the others alone with --where" };
    let text = format!(
        "{seen}. It has learnt their classes, so its calls on them say nothing about new samples; \
         for an estimate, run `genebag evaluate` on them{others}"
    );
    Some(Note::warning(text).with_kind(TRAINING_SET_WARNING))
}

/// The sets of `size` rows that `fit` could have taken from this cohort: all samples or the
/// labelled ones, alone or with one value of a column, as `--where` picks them.
fn candidates(
    total: usize,
    size: usize,
    annotations: &Annotations,
    classes: Option<&[Option<usize>]>,
) -> Vec<Vec<usize>> {
    let mut pools = vec![(0..total).collect::<Vec<usize>>()];
    if let Some(classes) = classes {
        pools.push((0..total).filter(|&row| classes[row].is_some()).collect());
    }
    let mut sets = Vec::new();
    sets.extend(pools.iter().filter(|pool| pool.len() == size).cloned());
    for pool in pools.iter().filter(|pool| pool.len() > size) {
        for column in annotations.columns() {
            let mut by_value: BTreeMap<&String, Vec<usize>> = BTreeMap::new();
            for &row in pool {
                if let Some(value) = &column.values()[row] {
                    by_value.entry(value).or_default().push(row);
                }
            }
            sets.extend(by_value.into_values().filter(|rows| rows.len() == size));
        }
    }
    let mut seen = BTreeSet::new();
    sets.into_iter().filter(|rows| seen.insert(rows.clone())).take(MOST_CANDIDATES).collect()
}

/// The cohort that `fit` would have made of these rows.
fn as_trained(
    model: &Model,
    data: &Dataset,
    rows: &[usize],
    classes: &[Option<usize>],
    groups: Option<&Column>,
) -> Option<Cohort> {
    if data.gene_ids() != model.gene_ids() {
        return None;
    }
    let (mut ids, mut labels, mut units) = (Vec::new(), Vec::new(), Vec::new());
    for &row in rows {
        let id = &data.sample_ids()[row];
        ids.push(id.clone());
        labels.push(model.class_names()[classes[row]?].clone());
        units.push(groups.map_or(Some(row.to_string()), |groups| groups.values()[row].clone())?);
    }
    let values = SampleSubset::new(data.values(), rows).ok()?.to_matrix();
    let dataset = Dataset::new(ids, data.gene_ids().to_vec(), values).ok()?;
    let annotations = Annotations::from_columns([("label", &labels), ("group", &units)]).ok()?;
    let mut roles = Roles::default();
    roles.group = Some("group".into());
    if let [_, positive] = model.class_names() {
        roles.positive = Some(positive.clone());
    }
    Cohort::new(dataset, annotations, &roles).ok()
}
