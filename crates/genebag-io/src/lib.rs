#![doc = include_str!("../README.md")]

mod annotations;
mod cohort;
mod contents;
mod error;
mod format;
mod grid;
mod hints;
mod join;
mod limits;
mod list;
mod names;
mod screen;
mod sheet;
mod source;
mod table;
mod text;

pub use annotations::{Annotations, Column};
pub use cohort::Cohort;
pub use contents::Contents;
pub use error::Error;
pub use format::Format;
pub use list::{read_columns, read_list};
pub use source::{Orientation, Source, profile_name};
pub use table::{Table, write_whole};
pub use text::read_text;
