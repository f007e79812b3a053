#![doc = include_str!("../README.md")]

mod classifier;
mod contest;
mod error;
mod fold;
mod genes;
mod hash;
mod method;
mod model;
mod nested;
mod pipeline;
mod predictions;
mod reduction;
mod selection;
mod settings;
mod space;

pub use error::Error;
pub use genebag_bagging::Rule;
pub use genes::Genes;
pub use hash::data_hash;
pub use method::Method;
pub use model::{Model, Training};
pub use pipeline::{GeneSetOutcome, MethodOutcome, Pipeline, choose_prep};
pub use predictions::Predictions;
pub use selection::control_probe_warning;
pub use settings::{DEFAULT_SEED, MethodSettings};
