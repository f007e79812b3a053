//! Several matrices, each a cohort, read as one.

mod files;
mod names;
mod reading;

pub(crate) use files::check_file_counts;
pub(crate) use names::name_among;
pub(crate) use reading::read;
