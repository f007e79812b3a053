#![doc = include_str!("../README.md")]

mod checklist;
mod decisions;
mod error;
mod figures;
mod files;
mod intervals;
mod metric;
mod page;
mod participants;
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
pub use prediction::{cohort_files, prediction_files};
pub use section::Section;
pub use study::{study_files, study_files_with};
