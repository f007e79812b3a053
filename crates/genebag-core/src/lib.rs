#![doc = include_str!("../README.md")]

mod dataset;
mod error;
mod labels;
mod matrix;
mod measure;
mod note;
mod samples;
mod seed;
mod vector;

pub use dataset::{Dataset, occurrences};
pub use error::Error;
pub use labels::Labels;
pub use matrix::Matrix;
pub use measure::{Measure, Undefined};
pub use note::{Note, list_some};
pub use samples::{GeneSubset, SampleSubset, Samples};
pub use seed::{Draws, Seed};
pub use vector::vectorised;
