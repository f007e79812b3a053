//! Gaps that were filled with each class's own mean or median.

use genebag_core::{Labels, some_quoted};

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;
use crate::sketch::moments;

pub(super) const CHECK: Check = Check::new("imputed-by-class", look);

/// A value that a class repeats far more often than any other, in the middle of its range.
struct Spike {
    value: f64,
    count: usize,
}

fn look(data: &Data<'_>) -> Option<Finding> {
    let (mut genes, mut tallest) = (Vec::new(), 0);
    for (values, &gene) in data.sketch.raw.transposed().iter_rows().zip(&data.sketch.genes) {
        let spikes = own_spikes(values, data.labels);
        let total: usize = spikes.iter().map(|spike| spike.count).sum();
        // A small class may have too few gaps to show a spike, so a tall one serves alone.
        if spikes.len() > 1 || total >= 6 {
            genes.push(gene);
            tallest = tallest.max(total);
        }
    }
    // Rounded values make a low spike by chance, in about one gene of a thousand.
    if genes.len() < 2.max(data.sketch.genes.len() / 100) && tallest < 16 {
        return None;
    }
    let ids = data.gene_ids(genes);
    let seen = format!(
        "{} of {} genes examined repeat one value within each class, as if their gaps were filled \
         class by class, which writes the labels into the matrix: {}",
        ids.len(),
        data.sketch.genes.len(),
        some_quoted(&ids)
    );
    let advice = "give the matrix with its gaps, which genebag fills in each training set";
    Some(Finding::new(seen, advice).inflating().in_genes(ids))
}

/// The spikes at a value that is rare in the other classes, as one filled from all samples is not.
fn own_spikes(values: &[f64], labels: &Labels) -> Vec<Spike> {
    let mut by_class = vec![Vec::new(); labels.class_count()];
    for (&value, &class) in values.iter().zip(labels.classes()) {
        by_class[class].extend((!value.is_nan()).then_some(value));
    }
    let mut spikes: Vec<Spike> = by_class.iter_mut().filter_map(|own| spike(own)).collect();
    spikes.retain(|spike| {
        let elsewhere = values.iter().filter(|&&value| value == spike.value).count() - spike.count;
        4 * elsewhere < spike.count
    });
    spikes
}

fn spike(values: &mut [f64]) -> Option<Spike> {
    values.sort_unstable_by(f64::total_cmp);
    let mut runs: Vec<&[f64]> = values.chunk_by(|a, b| a == b).collect();
    let tallest = (0..runs.len()).max_by_key(|&run| runs[run].len())?;
    // A floor or a ceiling is repeated too.
    if tallest == 0 || tallest + 1 == runs.len() || runs.len() < 5 {
        return None;
    }
    let spike = runs.swap_remove(tallest);
    let (value, count) = (spike[0], spike.len());
    // Coarse values, such as low counts, have a commonest one anyway.
    let others: usize = runs.iter().map(|run| run.len()).sum();
    let are_fine = runs.len() >= 30 || 4 * runs.len() >= 3 * others;
    if !are_fine || runs.iter().any(|run| 2 * run.len() >= count) {
        return None;
    }
    let (mean, deviation) = moments(values);
    let is_central = (value - mean).abs() < 0.1 * deviation || value == values[values.len() / 2];
    is_central.then_some(Spike { value, count })
}
