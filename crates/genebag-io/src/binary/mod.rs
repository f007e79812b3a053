//! What the feature `binary` adds: the objects that R and Python save, and more kinds of
//! compression. Each reader makes an [`Object`](crate::Object), as the bindings do.

mod cells;
mod h5ad;
mod handing_over;
pub(crate) mod packers;
mod parquet;
mod r;
pub(crate) mod readers;
mod sparse;
mod whole;
