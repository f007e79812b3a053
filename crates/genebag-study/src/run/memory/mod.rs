//! Whether a plan's work fits in memory, and how many of its splits do at a time.

mod checks;
mod summary;
mod unit;

pub(crate) use checks::{check_summary, units_at_a_time};
pub(crate) use summary::records;
