//! Tails and their inverses, all from the regularised incomplete beta function.

use statrs::function::beta::{beta_reg, ln_beta};

/// The chance that a 95% interval misses.
pub(crate) const LEVEL: f64 = 0.05;

/// The chance that Student's t is at least this far from 0.
pub(crate) fn t_two_sided(t: f64, freedom: f64) -> f64 {
    beta_reg(freedom / 2.0, 0.5, freedom / (freedom + t * t))
}

/// The 97.5th percentile of Student's t.
///
/// The tail is convex, so Newton's steps rise to it from below the normal distribution's.
pub(crate) fn t_critical(freedom: f64) -> f64 {
    let peak = (-ln_beta(freedom / 2.0, 0.5)).exp() / freedom.sqrt();
    let mut t = 1.95;
    for _ in 0..20 {
        let density = peak * (1.0 + t * t / freedom).powf(-(freedom + 1.0) / 2.0);
        let step = (t_two_sided(t, freedom) - LEVEL) / (2.0 * density);
        t += step;
        if step < 1e-9 {
            break;
        }
    }
    t
}

/// The chance of at least `successes` beside at most `failures`, in as many trials as both.
pub(crate) fn binomial_tail(successes: usize, failures: usize, rate: f64) -> f64 {
    if successes == 0 { 1.0 } else { beta_reg(successes as f64, failures as f64 + 1.0, rate) }
}

/// The lower end of the Clopper–Pearson 95% interval.
pub(crate) fn lowest_rate(successes: usize, failures: usize) -> f64 {
    let (mut low, mut high) = (0.0_f64, 1.0);
    for _ in 0..f64::MANTISSA_DIGITS {
        let middle = low.midpoint(high);
        let is_past = binomial_tail(successes, failures, middle) >= LEVEL / 2.0;
        *(if is_past { &mut high } else { &mut low }) = middle;
    }
    low
}
