#![doc = include_str!("../README.md")]

mod blocks;
mod dataset;
mod error;
mod labels;
mod matrix;
mod measure;
mod memory;
mod note;
mod samples;
mod seed;
mod stop;
mod vector;
mod wording;

#[doc(hidden)]
pub use blocks::{Band, BlockReader, Deviations, LazyRows, PerGene, Rescaling, RowSummary};
pub use dataset::{Dataset, occurrences};
pub use error::Error;
pub use labels::Labels;
pub use matrix::Matrix;
pub use measure::{Measure, Undefined};
#[doc(hidden)]
pub use memory::{FreeMemory, Need, Purpose, Shortage, check_memory};
#[doc(hidden)]
pub use memory::{use_huge_pages, zeros_in_huge_pages};
pub use note::Note;
pub use samples::{GeneSubset, SampleSubset, Samples};
pub use seed::{Draws, Seed};
pub use stop::{Stop, Stopped};
pub use vector::vectorised;
pub use wording::{counted, list_some, of_class, quoted, some_quoted};
