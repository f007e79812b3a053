//! What a run keeps: the journal of finished work, and the folder of its files.

mod finished;
mod header;
mod journal;
mod output;
mod record;

pub(crate) use finished::{FinishedSplit, Journals};
pub(crate) use header::Header;
pub(crate) use journal::Journal;
pub use output::Output;
pub(crate) use record::{PERMUTED_METRICS, PermutationRecord, SplitRecord};
