//! The sizes past which a matrix is refused. docs/reference/files.md lists them for users.

use std::fmt::Display;

/// The limit on samples.
#[doc(hidden)]
pub const MOST_SAMPLES: usize = 1_000_000;
/// The limit on genes.
#[doc(hidden)]
pub const MOST_GENES: usize = 5_000_000;
const MOST_VALUES: u64 = 4_000_000_000;

/// Refuses a matrix of this size if it is past a limit.
#[doc(hidden)]
pub fn check_limits(samples: usize, genes: usize) -> Result<(), String> {
    if samples > MOST_SAMPLES {
        return Err(past_limit(MOST_SAMPLES, "samples"));
    }
    if genes > MOST_GENES {
        return Err(past_limit(MOST_GENES, "genes"));
    }
    if samples as u64 * genes as u64 > MOST_VALUES {
        return Err(past_limit(MOST_VALUES, "values"));
    }
    Ok(())
}

/// Says that there are more of `what` than `limit`.
#[doc(hidden)]
pub fn past_limit(limit: impl Display, what: &str) -> String {
    format!("it has more than {limit} {what}, which is the limit")
}
