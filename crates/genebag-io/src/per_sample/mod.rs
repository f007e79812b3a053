//! A file for each sample, as quantifiers write them, read as one matrix.

mod file;
mod folder;
mod names;
mod stack;

pub(crate) use stack::Stack;
