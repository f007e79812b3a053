//! Samples that repeat another up to a rescaling.

use genebag_prep::Prep;

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;
use crate::pairs::{described, parted_pairs};
use crate::sketch::{gathered, spread, unit_samples};

pub(super) const CHECK: Check = Check::new("duplicate-samples", look);

/// Samples are compared by rank where the genes are enough to rule out chance, and else by value.
fn look(data: &Data<'_>) -> Option<Finding> {
    let genes = spread(&data.genes, 256);
    let (steps, limit) = match genes.len() {
        ..8 => return None,
        8..100 => ("sample-z", 1.0 - 1e-9),
        _ => ("rank,sample-z", 0.9999),
    };
    let mut values = gathered(data.values, &genes);
    for sample in 0..values.rows() {
        // Samples of a few reads agree by chance.
        let row = values.row_mut(sample);
        if row.contains(&0.0) && row.iter().filter(|value| value.abs() > 0.0).count() < 8 {
            row.fill(0.0);
        }
    }
    steps.parse::<Prep>().ok()?.apply_fixed(&mut values).ok()?;
    values.as_mut_slice().iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = 0.0);
    let pairs = parted_pairs(&unit_samples(values), limit, data.labels)?;
    let (shown, samples) = described(data.cohort.dataset.sample_ids(), &pairs, "=");
    let seen = format!("the same sample seems to come twice: {shown}");
    let advice = "remove one of each, or keep them together with --group";
    Some(Finding::new(seen, advice).inflating().in_samples(samples))
}
