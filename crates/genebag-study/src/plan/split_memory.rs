//! Whether a scheme's splits fit in memory. Each lists every sample.

use genebag_core::{Labels, Need, Purpose, check_memory};
use genebag_cv::Scheme;

const LISTS: Purpose = Purpose {
    what: "the list of samples in each",
    remedy: "choose a --cv scheme with fewer splits, such as kfold:5x10",
};

pub(super) fn split_count(scheme: Scheme, labels: &Labels) -> usize {
    match scheme {
        Scheme::KFold { folds, repeats } => folds.saturating_mul(repeats),
        Scheme::Holdout { trials, .. } => trials,
        Scheme::Bootstrap { draws } => draws,
        _ => labels.group_count(),
    }
}

pub(super) fn check(splits: usize, samples: usize) -> Result<(), String> {
    // The lists grow by doubling.
    let need = Need::values(2.0 * splits as f64 * (samples + 8) as f64).of(&LISTS);
    check_memory(&format!("keeping {splits} splits"), 1, |_| need).map_err(|it| it.to_string())
}
