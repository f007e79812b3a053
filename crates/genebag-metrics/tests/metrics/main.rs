//! The measures, intervals and tests, through the public API.

mod comparisons;
mod decisions;
mod intervals;
mod peers;
mod probabilities;
mod rates;
mod scores;

#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected}");
}
