//! Kinds of file, told apart by their first bytes. Each has a module with a [`reader::Reader`], and
//! a row in [`open`].

mod bytes;
mod foreign;
mod gzip;
pub(crate) mod open;
pub(crate) mod reader;
mod text;
pub(crate) mod workbook;
mod worksheet_text;
