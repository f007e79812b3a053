//! `--gene-id`, `--gene-map` and `--only-genes`: what the genes are called, and which are kept.

mod map_file;
mod naming;
mod only;

pub(crate) use map_file::MapFile;
pub(crate) use naming::{choose_names, no_such_column};
pub(crate) use only::keep_listed;
