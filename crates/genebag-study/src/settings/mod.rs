//! What a study file holds.

mod chosen;
mod file;
mod format_1;
mod paths;
mod profile;
mod profile_record;
mod study;

pub(crate) use chosen::Chosen;
pub(crate) use file::Format;
pub use profile::ProfileSettings;
pub use study::Study;
