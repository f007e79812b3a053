//! The columns of every table that a study writes.

mod files;
mod long;
mod short;
mod signature;
mod study_file;
mod subgroups;
mod target;

pub(crate) use files::{claim_for_results, claim_for_shard};
pub(crate) use long::{SplitTables, write_genes};
pub(crate) use short::write_results;
pub use signature::signature_table;
pub(crate) use study_file::{study_text, write_study};
pub(crate) use subgroups::subgroups_table;
pub(crate) use target::{InMemory, Target};
