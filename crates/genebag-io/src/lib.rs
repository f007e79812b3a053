#![doc = include_str!("../README.md")]

mod barcode;
mod contents;
mod error;
mod file;
mod file_name;
mod format;
mod grid;
mod group_pattern;
mod hints;
mod limits;
mod list;
mod names;
mod orientation;
mod parsed;
mod read;
mod selection;
mod sheet;
mod source;
mod table;
mod text;
mod unknown;

pub use contents::Contents;
pub use file_name::profile_name;
pub use format::name::Format;
pub use genebag_cohort::{Annotations, Cohort, Column, Error};
pub use list::{read_columns, read_list};
pub use orientation::Orientation;
pub use source::Source;
pub use table::{Table, write_whole};
pub use text::whole::read_text;
