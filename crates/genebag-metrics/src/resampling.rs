/// The share of the samples that a bootstrap draws, as Efron and Tibshirani round it.
const DRAWN: f64 = 0.632;
/// Measures this close, relative to their size or to 1, differ by rounding only.
const TIE: f64 = 1e-12;

/// The .632+ estimate of the error rate, by Efron and Tibshirani.
///
/// It moves from the .632 estimate toward the out-of-bag error as the classifier overfits. An
/// out-of-bag error beyond the [no-information error](crate::Confusion::no_information_error) is
/// capped in that correction only.
pub fn bootstrap_632_plus(
    resubstitution_error: f64,
    out_of_bag_error: f64,
    no_information_error: f64,
) -> f64 {
    let plain = (1.0 - DRAWN) * resubstitution_error + DRAWN * out_of_bag_error;
    let optimism = out_of_bag_error.min(no_information_error) - resubstitution_error;
    if optimism <= 0.0 {
        return plain;
    }
    let overfitting = optimism / (no_information_error - resubstitution_error);
    let weight = DRAWN / (1.0 - (1.0 - DRAWN) * overfitting);
    plain + (weight - DRAWN) * optimism
}

/// (1 + hits) / (1 + N), where a hit is a permuted result at least as high as the observed one.
///
/// A tie to within rounding is a hit, and so is NaN: neither is evidence against chance.
pub fn permutation_p_value(observed: f64, permuted: &[f64]) -> f64 {
    let bar = observed - TIE * observed.abs().max(1.0);
    let misses = permuted.iter().filter(|&&value| value < bar).count();
    (1 + permuted.len() - misses) as f64 / (1 + permuted.len()) as f64
}
