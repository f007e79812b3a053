#![doc = include_str!("../README.md")]

mod classifier;
mod error;
mod moments;
mod path;
mod scales;

pub use classifier::Classifier;
pub use error::Error;
pub use path::Path;
pub use scales::Priors;
