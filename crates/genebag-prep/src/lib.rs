#![doc = include_str!("../README.md")]

mod census;
mod centring;
mod error;
mod fitted;
mod fitted_step;
mod floor;
mod logs;
mod operation;
mod per_gene;
mod per_sample;
mod prep;
mod prepared;
mod quartile;
mod reference;
mod rescaling;
mod rows;
mod scale;
mod step;
mod variation;

#[doc(hidden)]
pub use centring::centre_groups;
pub use error::Error;
pub use fitted::FittedPrep;
pub use fitted_step::FittedStep;
#[doc(hidden)]
pub use operation::Operations;
#[doc(hidden)]
pub use per_sample::quantile;
pub use prep::Prep;
pub use prepared::Prepared;
pub use scale::Scale;
