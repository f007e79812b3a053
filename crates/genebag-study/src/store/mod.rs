//! What a run keeps on disk: its folder, and the journal of finished work.

mod journal;
mod output;
mod record;

pub(crate) use journal::Journal;
pub use output::Output;
pub(crate) use record::{Header, PermutationRecord, SplitRecord};
