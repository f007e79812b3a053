//! Whether the audit fits in memory.

use genebag_core::{Matrix, Need, Shortage, check_memory};
use genebag_prep::Prep;

use crate::pairs::BLOCK;
use crate::sketch::SKETCH_GENES;

/// The most matrices of the sketch's size that exist at once.
const SKETCHES: usize = 8;

/// Refuses an audit that would not fit, with the values prepared by `prep`.
pub(crate) fn check(values: &Matrix, prep: Option<&Prep>) -> Result<(), Shortage> {
    let sorts = |name| matches!(name, "rank" | "quantile");
    let is_copied = prep.is_some_and(|prep| prep.step_names().any(sorts));
    let copied = if is_copied { values.columns() } else { 0 };
    check_memory("the audit", rayon::current_num_threads(), |threads| {
        let products = 2 * BLOCK * threads;
        let for_each_sample = SKETCHES * values.columns().min(SKETCH_GENES) + products + copied;
        Need::values(values.rows() as f64 * for_each_sample as f64)
    })
}
