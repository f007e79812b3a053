#![doc = include_str!("../README.md")]

mod decisions;
mod error;
mod figures;
mod files;
mod metric;
mod page;
mod prediction;
mod section;
mod study;
mod subgroups;
mod svg;
mod verdict;
mod words;

pub use error::Error;
pub use figures::curves::curves_figure;
pub use figures::stability::stability_figure;
pub use files::{File, prediction_file_names, study_file_names};
pub use prediction::prediction_files;
pub use section::Section;
pub use study::{study_files, study_files_with};
