#![doc = include_str!("../README.md")]

mod audit;
mod checks;
mod columns;
mod contrast;
mod data;
mod finding;
mod memory;
mod pairs;
mod shuffle;
mod sketch;
mod stems;

pub use audit::{Analysis, audit};
pub use finding::Finding;

// These are hidden and not promised. They serve the engine.
pub use audit::{add_findings, audit_design};
pub use columns::likely_group;
#[doc(hidden)]
pub use genebag_cohort::scale_of;
