//! Reading a block of genes from many samples, at the speed of the memory.
//!
//! One row after another, a pass over a large matrix mostly waits for its values. Here eight rows
//! are read side by side, and the prep's arithmetic is done on the way. Every value has the bits
//! that [`Samples::read`](crate::Samples::read) would give.

mod batch;
mod kernels;
mod lazy_rows;
mod linear;
mod reader;

pub use lazy_rows::{Band, LazyRows, PerGene, Rescaling, RowSummary};
pub use reader::{BlockReader, Deviations};
