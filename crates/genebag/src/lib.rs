#![doc = include_str!("../README.md")]

mod args;
#[doc(hidden)]
pub mod binding;
mod cohort_summary;
mod command_line;
mod commands;
mod job;
mod model_file;
mod program;
mod summary;
mod terminal;
mod threads;

#[doc(hidden)]
pub use program::main;
