//! The metrics that the tables report. Each is one row in table.rs.

mod definition;
mod formula;
mod table;

pub use definition::{Metric, Unit};
pub use formula::{EffectiveSize, Formula, Scored};
