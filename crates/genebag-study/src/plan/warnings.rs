//! Flaws of a data set that make any estimate from it too high.

use std::collections::BTreeMap;

use genebag_cohort::{Annotations, Cohort, Column, Roles};
use genebag_core::{Labels, Matrix, Note, Samples, list_some};
use genebag_linalg::inner_products;
use genebag_prep::Prep;
use rayon::prelude::*;

const BATCH_WORDS: [&str; 12] = [
    "batch", "site", "centre", "center", "lab", "plate", "run", "lane", "flowcell", "platform",
    "hospital", "scanner",
];
const GROUP_WORDS: [&str; 5] = ["patient", "individual", "subject", "donor", "participant"];

/// Warns of batches that coincide with the classes, of patients with several samples where no group
/// is given, and of copies of a sample.
pub fn cohort_warnings(cohort: &Cohort) -> Vec<Note> {
    warnings_for(cohort, &cohort.roles)
}

pub(crate) fn warnings_for(cohort: &Cohort, roles: &Roles) -> Vec<Note> {
    let mut warnings = Vec::new();
    for column in cohort.annotations.columns() {
        if is_batch(column, roles) && coincides(column, &cohort.labels) {
            warnings.push(Note::warning(format!(
                "the classes coincide with the column {}, so the two cannot be told apart: a classifier may learn the batch and not the biology",
                column.name()
            )).with_kind("confounded-batch"));
        }
    }
    if let (None, Some(column)) = (&roles.group, likely_group(&cohort.annotations)) {
        warnings.push(Note::warning(format!(
            "several samples share a value of {0}; if they are split apart the estimate is too high, so pass --group '{0}'",
            column.name()
        )).with_kind("ungrouped-samples"));
    }
    warnings.extend(copies_warning(cohort));
    warnings
}

/// Whether it is asked for by name, or has a name such as `batch` or `site`.
fn is_batch(column: &Column, roles: &Roles) -> bool {
    let is = |name: &String| column.name().eq_ignore_ascii_case(name);
    let name = column.name().to_lowercase();
    let has_word = name.split(|c: char| !c.is_alphabetic()).any(|word| BATCH_WORDS.contains(&word));
    !roles.label.iter().any(is) && (has_word || roles.batch.iter().chain(&roles.columns).any(is))
}

fn copies_warning(cohort: &Cohort) -> Option<Note> {
    let (ids, groups) = (cohort.dataset.sample_ids(), cohort.labels.groups());
    let mut apart = Vec::new();
    for (first, copy) in copies(cohort.dataset.values())? {
        if groups[first] != groups[copy] {
            apart.push(format!("{} = {}", ids[first], ids[copy]));
        }
    }
    (!apart.is_empty()).then(|| {
        Note::warning(format!(
            "the same sample seems to come twice, which makes the estimate too high: {}. Remove one of each, or keep them together with --group",
            list_some(apart)
        )).with_kind("duplicate-samples")
    })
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
