use genebag_core::Undefined;

/// The 97.5th percentile of the standard normal distribution.
pub(crate) const Z: f64 = 1.959_963_984_540_054;

/// A 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// Wilson's 95% interval for a rate that is as certain as `effective_size` independent trials.
///
/// # Errors
/// If the rate is not between 0 and 1, or the size is not positive and finite.
pub fn wilson(rate: f64, effective_size: f64) -> Result<Interval, Undefined> {
    if !(0.0..=1.0).contains(&rate) {
        return Err(Undefined::because("a rate must lie between 0 and 1"));
    }
    if !(effective_size > 0.0 && effective_size.is_finite()) {
        return Err(Undefined::because("an interval needs at least one sample"));
    }
    let successes = rate * effective_size;
    let centre = (successes + Z * Z / 2.0) / (effective_size + Z * Z);
    let reach = Z * (successes * (1.0 - rate) + Z * Z / 4.0).sqrt() / (effective_size + Z * Z);
    // Rounding must not push an end past the rate, or out of the range of rates.
    Ok(Interval { low: (centre - reach).clamp(0.0, rate), high: (centre + reach).clamp(rate, 1.0) })
}
