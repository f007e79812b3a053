//! Repeated measurements.

use std::time::Instant;

/// How often a measurement of a few seconds is made. Odd, so that the median is one of them.
pub(super) const REPEATS: usize = 3;

pub(super) fn median(seconds: impl IntoIterator<Item = f64>) -> f64 {
    let mut seconds = Vec::from_iter(seconds);
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// The median seconds of `work`, and its last result.
pub(super) fn repeated<T>(work: impl Fn() -> anyhow::Result<T>) -> anyhow::Result<(f64, T)> {
    let mut seconds = Vec::new();
    loop {
        let start = Instant::now();
        let result = work()?;
        seconds.push(start.elapsed().as_secs_f64());
        if seconds.len() == REPEATS {
            return Ok((median(seconds), result));
        }
    }
}
