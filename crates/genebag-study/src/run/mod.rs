//! Doing a plan's work: every split and permutation once, into a journal.

mod control;
mod memory;
mod permutation;
mod work;

pub use control::{Control, Progress};
pub(crate) use memory::check_summary;
pub(crate) use work::fill_journal;
