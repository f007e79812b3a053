#![doc = include_str!("../README.md")]

mod contents;
mod error;
mod format;
mod grid;
mod hints;
mod join;
mod limits;
mod list;
mod names;
mod sheet;
mod source;
mod table;
mod text;

pub use contents::Contents;
pub use format::Format;
pub use genebag_cohort::{Annotations, Cohort, Column, Error};
pub use list::{read_columns, read_list};
pub use source::{Orientation, Source, profile_name};
pub use table::{Table, write_whole};
pub use text::read_text;
