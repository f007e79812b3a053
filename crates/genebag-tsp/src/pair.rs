/// Two genes whose order within a sample speaks for a class or against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    /// The column of the gene that is more often the higher one in the class than outside it.
    pub up: usize,
    /// The column of the other gene.
    pub down: usize,
}

/// 1 if `up` is the higher value, −1 if it is the lower, and 0 if they are equal or one is missing.
#[inline(always)]
pub(crate) fn vote(up: f64, down: f64) -> f64 {
    let against = if up < down { -1.0 } else { 0.0 };
    if up > down { 1.0 } else { against }
}

/// The pairs' mean vote on one sample, from −1 to 1, or 0 if there are none.
///
/// A pair votes 1 if its `up` gene is the higher, and −1 if it is the lower. With equal values or
/// a missing one it abstains, which counts as 0. A column past the end of `sample` is missing.
///
/// ```
/// use genebag_tsp::{Pair, mean_vote};
///
/// let pairs = [Pair { up: 0, down: 1 }, Pair { up: 2, down: 3 }];
/// assert_eq!(mean_vote(&pairs, &[5.0, 4.0, 1.0, f64::NAN]), 0.5);
/// ```
pub fn mean_vote(pairs: &[Pair], sample: &[f64]) -> f64 {
    let value = |gene: usize| sample.get(gene).copied().unwrap_or(f64::NAN);
    let mut votes = 0.0;
    for pair in pairs {
        votes += vote(value(pair.up), value(pair.down));
    }
    votes / pairs.len().max(1) as f64
}
