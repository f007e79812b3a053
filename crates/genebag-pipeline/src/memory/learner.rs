//! Fitting and scoring one batch of bags.

use genebag_bagging::Votes;
use genebag_core::Need;

use super::purposes::{DECOMPOSITION, GRAM, MEMBERS};
use super::steps::Sizes;
use crate::Method;
use crate::folds::{BATCH_BAGS, KEPT_COUNTS};

/// The share of the samples that a bag holds, with room for chance.
const BAG_SHARE: f64 = 0.7;

/// Beside the inner products, which several methods may share.
pub(super) fn learning(method: &Method, sizes: Sizes) -> Need {
    let Sizes { train, test, features, .. } = sizes;
    let (members, problems) = (1.0 + method.bags.min(BATCH_BAGS) as f64, sizes.problems());
    // The counts take half a value each.
    let bags = members * train + (method.bags as f64 * train).min(KEPT_COUNTS as f64) / 2.0;
    let scores = problems * test * members + 2.0 * votes(method, sizes, test);

    let (weights, fitting) = if method.kind.needs_gram {
        let kernel = if has_kernel(method) { sizes.products() } else { 0.0 };
        let scoring = sizes.with_features(train).blocks() * test / sizes.samples();
        let working = solver(sizes, method.bags).max(sizes.summing_products()).max(scoring);
        ((problems + 2.0) * members * train, Need::values(kernel + working).of(&GRAM))
    } else if !method.reads_prep() {
        // A batch's pairs are held as they were found, and as its members name them.
        let genes = features.min(method.gene_sets.path.most_genes as f64);
        (problems * members * (3.0 * genes + 12.0), Need::values(pairing(sizes, genes)))
    } else {
        let covariance = if method.kind.name == "lda" { sizes.eigenvectors() } else { 0.0 };
        let working = 10.0 * features + 4.0 * train + covariance.max(sizes.blocks());
        let working = working + path_of(method, sizes);
        // A list that grows can end with twice the room that it needs.
        (2.0 * problems * members * features, Need::values(working).of(&DECOMPOSITION))
    };
    Need::values(bags + weights + scores).of(&MEMBERS) + fitting
}

/// What the elastic net or the shrunken centroids hold for all steps of their path.
fn path_of(method: &Method, sizes: Sizes) -> f64 {
    let Sizes { train, features, classes, .. } = sizes;
    let Some(steps) = method.gene_sets.path.steps else { return 0.0 };
    let (steps, scores) = (steps.count as f64, sizes.problems());
    if method.kind.name == "pam" {
        // The moments, one classifier, and each step's genes with their places.
        return (4.0 * classes + 4.0 + 2.0 * steps) * features;
    }
    // Beyond a few genes for each sample and score, only a weak lasso lets more in.
    let alpha = method.settings().further.iter().find(|(name, _)| *name == "alpha");
    let alpha: f64 = alpha.and_then(|(_, text)| text.parse().ok()).unwrap_or(0.5);
    let near = features.min((2.0 * train * scores + 200.0) / alpha);
    let sketch = (train / 8.0 + 4.0 + scores) * features;
    let scratch = sizes.threads * train * features.min(528.0) / 2.0 + 200.0 * train * scores;
    sketch + scratch + near * (train + 13.0 + 9.0 * scores + steps * (scores + 1.0))
}

/// On each thread: a block's sums of ranks for each class, and the sums and order of all pairs of
/// `genes`.
fn pairing(sizes: Sizes, genes: f64) -> f64 {
    let sums = 3.0 * (sizes.classes + 5.0) * sizes.features.min(512.0);
    sizes.threads
        * (sums + 1200.0 * sizes.classes + 4.0 * (genes + 8.0).powi(2) + 8.0 * sizes.train)
}

pub(super) fn has_kernel(method: &Method) -> bool {
    method.kind.needs_gram && !method.settings().kernel.trim().eq_ignore_ascii_case("linear")
}

/// The running sums of an ensemble's scores of so many samples, and their predictions.
pub(super) fn votes(method: &Method, sizes: Sizes, samples: f64) -> f64 {
    samples * sizes.problems() * if method.bags == 0 { 4.0 } else { vote_values() }
}

pub(super) fn vote_values() -> f64 {
    (size_of::<Votes>() / 8 + 20) as f64
}

/// The solver's scratch memory: for the single classifier, or for a bag on each of its workers.
pub(super) fn solver(sizes: Sizes, bags: usize) -> f64 {
    let (samples, in_bag) = (sizes.train, BAG_SHARE * sizes.train);
    // It starts no more workers than can have their single-precision matrices in this much.
    let affordable = (2.0 * samples * samples).max((1 << 26) as f64) / (0.3 * samples * samples);
    let workers = sizes.threads.min(affordable.ceil()).min(bags as f64);
    if samples <= 192.0 {
        return (2.0 + workers) * one_fit(samples + 32.0);
    }
    one_fit(samples).max(workers * one_fit(in_bag))
}

/// SMO copies its working set's matrix in single precision. The active-set method copies a smaller
/// one, and adds a tableau of one and a half times its size. A buffer grows by a quarter at a time.
fn one_fit(samples: f64) -> f64 {
    let pivoted = samples.min(2048.0 + 6.0 * samples.sqrt());
    1.25 * (0.5 * samples * samples + 2.5 * pivoted * pivoted) + 40.0 * samples
}
