//! A study with its data loaded, its settings resolved and its splits drawn.

mod choice;
mod edits;
mod profile;
mod resolve;
mod saved;
mod split_file;
mod units;
mod validation;
mod warnings;

pub(crate) use profile::Profile;
pub use resolve::Plan;
pub(crate) use resolve::read_profiles;
pub(crate) use units::{Unit, Work};
pub(crate) use validation::Validation;
pub(crate) use warnings::warnings_for;
pub use warnings::{cohort_warnings, likely_group};
