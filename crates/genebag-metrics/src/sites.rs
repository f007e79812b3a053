//! Rates that differ from site to site.

use statrs::function::factorial::ln_binomial;

use crate::distribution::t_critical;
use crate::interval::Z;

/// With fewer sites, Student's t would leave no interval worth reading.
#[doc(hidden)]
pub const FEWEST_SITES: usize = 4;

/// The number of independent trials that a rate is worth, by the jackknife over the sites.
///
/// `without_each` has the rate with one site's results left out at a time. `None` if they agree.
#[doc(hidden)]
pub fn jackknife_size(rate: f64, without_each: &[f64]) -> Option<f64> {
    let sites = without_each.len() as f64;
    let mean = without_each.iter().sum::<f64>() / sites;
    let squares: f64 = without_each.iter().map(|value| (value - mean).powi(2)).sum();
    let mut size = rate * (1.0 - rate) / (squares * (sites - 1.0) / sites);
    if without_each.len() >= FEWEST_SITES {
        size *= (Z / t_critical(sites - 1.0)).powi(2);
    }
    (size > 0.0 && size.is_finite()).then_some(size)
}

/// Fisher's one-sided p-value for the first of two rates being the lower. Each comes with its
/// number of independent trials, and the counts are rounded.
#[doc(hidden)]
pub fn fisher_lower(first: (f64, f64), second: (f64, f64)) -> f64 {
    let counts =
        |(rate, size): (f64, f64)| ((rate * size.round()).round() as u64, size.round() as u64);
    let ((right, size), (other_right, other_size)) = (counts(first), counts(second));
    let all_right = right + other_right;
    let ways = ln_binomial(size + other_size, all_right);
    let chance =
        |own| (ln_binomial(size, own) + ln_binomial(other_size, all_right - own) - ways).exp();
    (all_right.saturating_sub(other_size)..=right).map(chance).sum::<f64>().min(1.0)
}
