//! `genebag show`, reference genes, panels and symbols.

mod panels;
mod references;
mod scores;
mod showing;
mod symbols;

use crate::cohort::{Cohort, Sample};

/// The references of [`with_references`].
const REFERENCES: &str = "reference=g20:g21:g22";

/// Logs in which each sample has a level of its own, which g20, g21 and g22 follow closely.
fn with_references(mut cohort: Cohort) -> Cohort {
    for Sample { values, .. } in &mut cohort.samples {
        let level = values[23] - 8.0;
        for (gene, own) in [(20, 6.0), (21, 9.0), (22, 12.0)] {
            values[gene] = own + 0.1 * (values[gene] - 8.0);
        }
        values.iter_mut().for_each(|value| *value += level);
    }
    cohort
}

/// Other samples of the kind of [`Cohort::easy`].
fn new_samples() -> Cohort {
    Cohort::noise(&[8, 8], 60, 2).with_signal(1.5)
}

fn place_of(cohort: &Cohort, gene: &str) -> usize {
    cohort.genes.iter().position(|id| id == gene).unwrap()
}
