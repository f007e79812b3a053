//! A study with its data loaded, its settings resolved and its splits drawn.

mod choice;
mod coverage;
mod edits;
mod learning_curve;
mod preparing;
mod profile;
mod resolve;
mod saved;
mod split_file;
mod split_memory;
mod subgroup_columns;
mod units;
mod validation;

pub(crate) use learning_curve::{LearningCurve, Step, mean_training_size};
pub(crate) use profile::Profile;
pub use resolve::Plan;
pub(crate) use resolve::read_profiles;
pub(crate) use subgroup_columns::subgroup_columns;
pub(crate) use units::{Unit, Work};
pub(crate) use validation::Validation;
