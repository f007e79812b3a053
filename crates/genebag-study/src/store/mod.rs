//! What a run keeps: the journal of finished work, and the folder of its files.

mod encoding;
mod finished;
mod folder;
mod format_1;
mod frame;
mod header;
mod journal;
mod lock;
mod record;

pub(crate) use finished::{FinishedSplit, Journals};
pub use folder::Output;
pub(crate) use folder::{Kind, PREDICTIONS, SHARD_FILE, SPLITS, STUDY};
pub(crate) use header::Header;
pub(crate) use journal::Journal;
pub(crate) use record::{PERMUTED_METRICS, PermutationRecord, SplitRecord};
