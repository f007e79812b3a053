//! The columns of every table that a study writes.

mod files;
mod long;
mod short;

pub(crate) use files::{SHARD_FILE, STUDY, check_names, write_study};
pub(crate) use long::{SplitTables, write_genes};
pub(crate) use short::write_results;
