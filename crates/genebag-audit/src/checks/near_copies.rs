//! Replicates that neither the ids nor the sheet give away, and copies with a little noise added.

use super::check::Check;
use crate::data::Data;
use crate::finding::Finding;
use crate::pairs::{described, parted_pairs};
use crate::sketch::unit_samples;

pub(super) const CHECK: Check = Check::new("near-copies", look).unless(&[
    "mixed-scales",
    "zeros-for-missing",
    "empty-samples",
    "ungrouped-samples",
    "duplicate-samples",
    "replicates",
    "oversampled",
]);

/// Of two samples' departures from their classes' means.
const CORRELATION: f64 = 0.95;
const FEWEST_GENES: usize = 50;

fn look(data: &Data<'_>) -> Option<Finding> {
    if data.sketch.standardised.columns() < FEWEST_GENES {
        return None;
    }
    let residuals = unit_samples(data.sketch.residuals(data.labels));
    let pairs = parted_pairs(&residuals, CORRELATION, data.labels)?;
    // Many samples that are all like one are a subtype or a batch.
    let mut copies = vec![0; data.labels.len()];
    pairs.iter().for_each(|pair| copies[pair.earlier] += 1);
    if copies.iter().any(|&count| count > 2.max(data.labels.len() / 8)) {
        return None;
    }
    let (shown, samples) = described(data.cohort.dataset.sample_ids(), &pairs, "~");
    let seen = format!("some samples are as alike as technical replicates: {shown}");
    let advice = "if they come from one source, name it in a column and pass that to --group";
    Some(Finding::new(seen, advice).inflating().in_samples(samples))
}
