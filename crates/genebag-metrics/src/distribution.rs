//! Tails and their inverses, all from the regularised incomplete beta function.

use statrs::function::beta::beta_reg;

/// The chance that a 95% interval misses.
pub(crate) const LEVEL: f64 = 0.05;

/// The chance that Student's t is at least this far from 0.
pub(crate) fn t_two_sided(t: f64, freedom: f64) -> f64 {
    beta_reg(freedom / 2.0, 0.5, freedom / (freedom + t * t))
}

/// The 97.5th percentile of Student's t, which is at most 12.71, for one degree of freedom.
pub(crate) fn t_critical(freedom: f64) -> f64 {
    bisect(13.0, |t| t_two_sided(t, freedom) < LEVEL)
}

/// The chance of at least `successes` beside at most `failures`, in as many trials as both.
pub(crate) fn binomial_tail(successes: usize, failures: usize, rate: f64) -> f64 {
    if successes == 0 { 1.0 } else { beta_reg(successes as f64, failures as f64 + 1.0, rate) }
}

/// The lower end of the Clopper–Pearson 95% interval.
pub(crate) fn lowest_rate(successes: usize, failures: usize) -> f64 {
    bisect(1.0, |rate| binomial_tail(successes, failures, rate) >= LEVEL / 2.0)
}

/// The point between 0 and `high` beyond which `is_past` holds.
fn bisect(mut high: f64, is_past: impl Fn(f64) -> bool) -> f64 {
    let mut low = 0.0_f64;
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = low.midpoint(high);
        *(if is_past(middle) { &mut high } else { &mut low }) = middle;
    }
    low
}
