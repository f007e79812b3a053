//! What a matrix must be like to be learnt from.

use genebag_core::{Dataset, quoted};
use rayon::prelude::*;

use crate::limits::check_limits;

pub(crate) fn check_size(dataset: &Dataset) -> Result<(), String> {
    let (samples, genes) = (dataset.sample_ids().len(), dataset.gene_ids().len());
    if samples == 0 {
        return Err("the matrix has no samples".into());
    }
    if genes == 0 {
        return Err("the matrix has no genes".into());
    }
    check_limits(samples, genes)
}

/// Refuses the first infinite value. NaN passes, as it stands for a missing one.
pub(crate) fn check_finite(dataset: &Dataset) -> Result<(), String> {
    let values = dataset.values();
    // Counting has no early exit, which lets the compiler test several values at once.
    let has_infinite =
        |&sample: &usize| values.row(sample).iter().filter(|value| value.is_infinite()).count() > 0;
    let Some(sample) = (0..values.rows()).into_par_iter().find_first(has_infinite) else {
        return Ok(());
    };
    for (gene, value) in dataset.gene_ids().iter().zip(values.row(sample)) {
        if value.is_infinite() {
            let (sample, gene) = (quoted(&dataset.sample_ids()[sample]), quoted(gene));
            return Err(format!(
                "sample {sample}, gene {gene}: {}",
                not_finite(&value.to_string())
            ));
        }
    }
    Ok(())
}

/// Says that the value with this spelling is infinite, and what to do.
#[doc(hidden)]
pub fn not_finite(value: &str) -> String {
    format!("{} is not a finite number; correct it, or write NA if it is missing", quoted(value))
}
