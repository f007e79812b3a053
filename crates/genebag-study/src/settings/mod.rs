//! What a study file holds, in format version 1.

mod profile;
mod study;

pub use profile::ProfileSettings;
pub use study::Study;
