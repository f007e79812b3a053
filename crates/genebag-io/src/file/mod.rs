//! Kinds of file, told apart by their first bytes. Each has a module with a [`reader::Reader`], and
//! a row in [`open`] or in [`binary`](crate::binary).

pub(crate) mod bytes;
pub(crate) mod contained;
mod foreign;
mod gzip;
pub(crate) mod open;
pub(crate) mod packing;
pub(crate) mod reader;
pub(crate) mod signature;
mod text;
pub(crate) mod workbook;
