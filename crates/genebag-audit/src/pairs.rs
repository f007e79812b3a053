//! Pairs of samples that are nearly the same.

use genebag_core::{Labels, Matrix, Samples, list_some};
use genebag_linalg::inner_products;
use rayon::prelude::*;

/// The samples that are compared with all earlier ones at once. No more of the products is kept.
pub(crate) const BLOCK: usize = 256;

/// A sample, and the first earlier one that it is like.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub(crate) earlier: usize,
    pub(crate) later: usize,
}

/// The pairs whose cosine is above `limit`, and which a split can part. `unit` has rows of length 1.
pub(crate) fn parted_pairs(unit: &Matrix, limit: f64, labels: &Labels) -> Option<Vec<Pair>> {
    let samples: Vec<usize> = (0..unit.rows()).collect();
    let in_block = |block: &[usize]| {
        let so_far = unit.pick_samples(&samples[..=*block.last()?]).ok()?;
        let products = inner_products(&so_far, &unit.pick_samples(block).ok()?.to_matrix()).ok()?;
        let mut pairs = vec![None; block.len()];
        for (earlier, row) in products.iter_rows().enumerate() {
            // Counting has no branch, and nearly always finds none.
            if row.iter().filter(|&&cosine| cosine > limit).count() == 0 {
                continue;
            }
            for ((pair, &later), &cosine) in pairs.iter_mut().zip(block).zip(row) {
                if cosine > limit && earlier < later {
                    pair.get_or_insert(Pair { earlier, later });
                }
            }
        }
        Some(pairs)
    };
    let blocks: Vec<_> = samples.par_chunks(BLOCK).map(in_block).collect::<Option<_>>()?;
    let mut pairs: Vec<Pair> = blocks.into_iter().flatten().flatten().collect();
    pairs.retain(|pair| labels.groups()[pair.earlier] != labels.groups()[pair.later]);
    (!pairs.is_empty()).then_some(pairs)
}

/// The first few pairs for a message, and the ids of all their samples.
pub(crate) fn described(ids: &[String], pairs: &[Pair], sign: &str) -> (String, Vec<String>) {
    let shown =
        pairs.iter().map(|pair| format!("{} {sign} {}", ids[pair.earlier], ids[pair.later]));
    let mut samples: Vec<usize> =
        pairs.iter().flat_map(|pair| [pair.earlier, pair.later]).collect();
    samples.sort_unstable();
    samples.dedup();
    (list_some(shown), samples.into_iter().map(|sample| ids[sample].clone()).collect())
}
