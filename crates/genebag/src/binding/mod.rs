//! The commands as calls, for the Python and R packages. None of this is promised to other programs.
//!
//! A [`Request`] becomes the command's own arguments, with objects in memory in place of files, so
//! the packages keep no list of options. It runs on a thread, and the package polls its [`Call`].

mod arguments;
mod call;
mod failure;
mod language;
mod replies;
mod request;
mod respell;
mod suggestion;
mod table;

pub use genebag_io::{Container, Frame, Object, Orientation, Values};

pub use self::call::{Call, Event};
pub use self::failure::Failure;
pub use self::language::Language;
pub use self::replies::Reply;
pub use self::request::Request;
pub use self::respell::describe;
pub use self::table::{Cells, columns};
pub use crate::commands::Files;
