//! Flaws of a data set that make any estimate from it too high.

use std::collections::BTreeMap;

use genebag_core::{Labels, Matrix, Note, Samples, list_some};
use genebag_io::{Annotations, Cohort, Column, Source};
use genebag_linalg::inner_products;
use genebag_prep::Prep;
use rayon::prelude::*;

const BATCH_WORDS: [&str; 12] = [
    "batch", "site", "centre", "center", "lab", "plate", "run", "lane", "flowcell", "platform",
    "hospital", "scanner",
];
const GROUP_WORDS: [&str; 5] = ["patient", "individual", "subject", "donor", "participant"];

/// Warns of copies of a sample, of batches that coincide with the classes, and of patients with
/// several samples where no group is given.
///
/// Batches are the further columns that `source` asks for, and those with names such as `batch` or `site`.
pub fn design_warnings(cohort: &Cohort, source: &Source) -> Vec<Note> {
    let mut warnings = Vec::new();
    let is = |column: &Column, name: &String| column.name().eq_ignore_ascii_case(name);
    for column in cohort
        .annotations
        .columns()
        .iter()
        .filter(|column| !source.label.iter().any(|label| is(column, label)))
    {
        let name = column.name().to_lowercase();
        let has_word = |words: &[&str]| {
            name.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&word))
        };
        let is_batch =
            has_word(&BATCH_WORDS) || source.columns.iter().any(|named| is(column, named));
        if is_batch && coincides(column, &cohort.labels) {
            warnings.push(format!(
                "the classes coincide with the column {}, so the two cannot be told apart: a classifier may learn the batch and not the biology",
                column.name()
            ));
        }
    }
    if let (None, Some(column)) = (&source.group, likely_group(&cohort.annotations)) {
        warnings.push(format!(
            "several samples share a value of {0}; if they are split apart the estimate is too high, so pass --group '{0}'",
            column.name()
        ));
    }
    let (ids, groups) = (cohort.dataset.sample_ids(), cohort.labels.groups());
    let copies = copies(cohort.dataset.values()).unwrap_or_default();
    let apart: Vec<String> = copies
        .iter()
        .filter(|&&(a, b)| groups[a] != groups[b])
        .map(|&(a, b)| format!("{} = {}", ids[a], ids[b]))
        .collect();
    if !apart.is_empty() {
        warnings.push(format!(
            "the same sample seems to come twice, which makes the estimate too high: {}. Remove one of each, or keep them together with --group",
            list_some(apart)
        ));
    }
    warnings.into_iter().map(Note::warning).collect()
}

/// A column that is named like `patient` and holds some value more than once.
pub fn likely_group(annotations: &Annotations) -> Option<&Column> {
    annotations.columns().iter().find(|column| {
        let name = column.name().to_lowercase();
        let stem = name.trim_end_matches("id").trim_end_matches(|c: char| !c.is_alphabetic());
        GROUP_WORDS.contains(&stem) && column.levels().iter().any(|(_, count)| *count > 1)
    })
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

/// Each sample that repeats an earlier one up to a rescaling, with that one.
///
/// Samples are compared on an even spread of genes: by rank where those are enough to rule out
/// chance, and otherwise by value.
fn copies(values: &Matrix) -> Option<Vec<(usize, usize)>> {
    const GENES: usize = 256;
    let count = values.columns().min(GENES);
    let (steps, limit) = match count {
        ..8 => return None,
        8..100 => ("sample-z", 1.0 - 1e-9),
        _ => ("rank,sample-z", 0.9999),
    };
    let genes: Vec<usize> = (0..count).map(|index| index * values.columns() / count).collect();
    let mut sketch = values.pick_genes(&genes).ok()?.to_matrix();
    steps.parse::<Prep>().ok()?.apply_fixed(&mut sketch).ok()?;
    sketch.as_mut_slice().iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = 0.0);
    let norms: Vec<f64> =
        sketch.iter_rows().map(|row| row.iter().map(|z| z * z).sum::<f64>().sqrt()).collect();
    let samples: Vec<usize> = (0..sketch.rows()).collect();
    let in_block = |block: &[usize]| {
        let so_far = sketch.pick_samples(&samples[..=*block.last()?]).ok()?;
        let products =
            inner_products(&so_far, &sketch.pick_samples(block).ok()?.to_matrix()).ok()?;
        let mut firsts = vec![None; block.len()];
        for (earlier, row) in products.iter_rows().enumerate() {
            for ((first, &later), &product) in firsts.iter_mut().zip(block).zip(row) {
                if product > limit * norms[earlier] * norms[later] && earlier < later {
                    first.get_or_insert((earlier, later));
                }
            }
        }
        Some(firsts)
    };
    let found: Vec<_> = samples.par_chunks(GENES).map(in_block).collect::<Option<_>>()?;
    Some(found.into_iter().flatten().flatten().collect())
}
