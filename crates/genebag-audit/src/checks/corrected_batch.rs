//! Batches that are too alike once the class is allowed for: they were corrected with the labels.

use genebag_cohort::Column;
use genebag_core::{Matrix, quoted};
use genebag_linalg::{add_scaled, dot, product};

use super::check::Check;
use crate::columns::batch_columns;
use crate::data::Data;
use crate::finding::Finding;
use crate::shuffle::shuffles;
use crate::sketch::{centred_samples, gathered, quantile};

pub(super) const CHECK: Check =
    Check::new("batch-corrected-with-labels", look).unless(&["mixed-scales"]);

/// With fewer genes, the median F is often this low by chance.
const FEWEST_GENES: usize = 50;
/// The F statistic given the class must be under this share of its null median, and of the F without.
const TOO_ALIKE: f64 = 0.75;
const SHUFFLES: usize = 200;
const MOST_BATCHES: usize = 200;

fn look(data: &Data<'_>) -> Option<Finding> {
    if data.sketch.standardised.columns() < FEWEST_GENES {
        return None;
    }
    let columns = batch_columns(&data.cohort.annotations, data.roles);
    let column = columns.into_iter().find(|column| is_too_alike(data, column) == Some(true))?;
    let seen = format!(
        "the batches of column {} have equal means given the class, far more so than by chance, \
         so a batch correction has seen the labels",
        quoted(column.name())
    );
    // The option alone is no cure, since it cannot undo what the labels did to these values.
    let advice = "give the matrix before the correction, with --batch and --adjust-batch, which \
                  corrects it without the classes";
    Some(Finding::new(seen, advice).inflating())
}

/// A correction that is blind to the class makes the batches alike without it, too.
fn is_too_alike(data: &Data<'_>, column: &Column) -> Option<bool> {
    let levels = column.levels();
    let samples: Vec<usize> =
        (0..data.labels.len()).filter(|&sample| column.values()[sample].is_some()).collect();
    if levels.len() > MOST_BATCHES.min(samples.len() / 2) {
        return None;
    }
    let indicator = |is: &dyn Fn(usize) -> bool| -> Vec<f64> {
        samples.iter().map(|&sample| f64::from(is(sample))).collect()
    };
    let (mut batches, mut classes) = (Vec::new(), Vec::new());
    for (level, _) in levels {
        batches.push(indicator(&|sample| column.values()[sample].as_deref() == Some(level)));
    }
    for class in 0..data.labels.class_count() {
        classes.push(indicator(&|sample| data.labels.classes()[sample] == class));
    }
    let all = &data.sketch.standardised;
    let picked = gathered(&all.pick_samples(&samples).ok()?, &Vec::from_iter(0..all.columns()));
    // A level that all genes share would make their F statistics rise and fall as one.
    let values = centred_samples(picked);
    let given_class = median_f(&values, &classes, &batches)?;
    let alone = median_f(&values, &[indicator(&|_| true)], &batches)?;
    if given_class >= TOO_ALIKE * alone.min(1.0) {
        return Some(false);
    }
    // Correlated genes make a low median by chance, which shuffling within the classes shows.
    let labels = data.labels.pick(&samples).ok()?;
    for order in shuffles(&labels, &Vec::from_iter(0..samples.len())).take(SHUFFLES) {
        let moved = |batch: &Vec<f64>| order.iter().map(|&sample| batch[sample]).collect();
        let shuffled: Vec<Vec<f64>> = batches.iter().map(moved).collect();
        if median_f(&values, &classes, &shuffled)? < 1.1 * given_class {
            return Some(false);
        }
    }
    Some(true)
}

/// The median over the genes of the F statistic for `added` after `given`, over its null median.
fn median_f(values: &Matrix, given: &[Vec<f64>], added: &[Vec<f64>]) -> Option<f64> {
    let mut basis = Vec::new();
    extend_basis(&mut basis, given);
    let first = basis.len();
    extend_basis(&mut basis, added);
    let (freedom, left) = ((basis.len() - first) as f64, (values.rows() - basis.len()) as f64);
    if freedom == 0.0 || left < 2.0 {
        return None;
    }
    let coordinates = product(&Matrix::from_rows(&basis).ok()?, values).ok()?.transposed();
    let mut statistics = Vec::new();
    for (own, coordinates) in values.transposed().iter_rows().zip(coordinates.iter_rows()) {
        let residual = dot(own, own) - dot(coordinates, coordinates);
        let explained = dot(&coordinates[first..], &coordinates[first..]);
        statistics.push(explained / freedom / (residual / left));
    }
    // Wilson and Hilferty's median of a chi-square over its degrees of freedom.
    let median = |freedom: f64| (1.0 - 2.0 / (9.0 * freedom)).powi(3);
    Some(quantile(&mut statistics, 0.5) / (median(freedom) / median(left)))
}

/// Gram–Schmidt. A vector that the basis already spans adds nothing.
fn extend_basis(basis: &mut Vec<Vec<f64>>, vectors: &[Vec<f64>]) {
    for mut vector in vectors.iter().cloned() {
        for earlier in basis.iter() {
            let overlap = dot(&vector, earlier);
            add_scaled(&mut vector, -overlap, earlier);
        }
        let length = dot(&vector, &vector).sqrt();
        if length > 1e-6 {
            basis.push(vector.iter().map(|value| value / length).collect());
        }
    }
}
