//! Null distributions, from shuffling samples within their classes.

use genebag_core::{Labels, Seed};

/// Endless orders of all samples, in which the `movable` take the places of others of their class.
/// The seed is fixed, so that a cohort always gets the same findings.
pub(crate) fn shuffles(
    labels: &Labels,
    movable: &[usize],
) -> impl Iterator<Item = Vec<usize>> + use<> {
    let mut by_class = vec![Vec::new(); labels.class_count()];
    for &sample in movable {
        by_class[labels.classes()[sample]].push(sample);
    }
    let (mut draws, count) = (Seed::new(0).child("audit", 0).draws(), labels.len());
    std::iter::repeat_with(move || {
        let mut order: Vec<usize> = (0..count).collect();
        for samples in &by_class {
            let mut others = samples.clone();
            draws.shuffle(&mut others);
            samples.iter().zip(others).for_each(|(&sample, other)| order[sample] = other);
        }
        order
    })
}
