#![doc = include_str!("../README.md")]

mod barcode;
#[cfg_attr(feature = "binary", path = "binary/mod.rs")]
#[cfg_attr(not(feature = "binary"), path = "binary/absent.rs")]
mod binary;
mod contents;
mod error;
mod file;
mod file_name;
mod format;
mod genes;
mod grid;
mod group_pattern;
mod hints;
mod holdings;
mod limits;
mod list;
mod long_form;
mod matrix_file;
mod names;
mod object;
mod opening;
mod options;
mod orientation;
mod parsed;
mod per_sample;
mod read;
mod selection;
mod several;
mod sheet;
mod source;
mod symbols;
mod table;
mod text;
mod unknown;
mod writing;

pub use contents::Contents;
pub use file_name::profile_name;
pub use format::name::Format;
pub use genebag_cohort::{Annotations, Cohort, Column, Error};
#[doc(hidden)]
pub use holdings::{Holdings, Wish};
pub use list::{read_columns, read_list};
#[doc(hidden)]
pub use object::{
    frame::Frame,
    held::Held,
    matrix::{Container, Object},
    values::Values,
};
pub use orientation::Orientation;
pub use source::Source;
pub use table::Table;
pub use text::whole::read_text;
pub use writing::write_whole;
#[doc(hidden)]
pub use writing::{check_unprotected, check_writable, inherit_permissions};
