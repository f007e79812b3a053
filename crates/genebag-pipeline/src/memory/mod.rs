//! The most memory that the engine takes for work of some size, beyond the data that it is given.
//!
//! Each figure is an upper bound on what the step that it is named after allocates. A test compares
//! them with the measured peak of every method.

mod batches;
mod learner;
mod model;
mod purposes;
mod reduction;
mod split;
mod steps;

pub(crate) use model::ModelSizes;
pub use model::loading_memory;
pub(crate) use split::ranking_memory;
pub use steps::Sizes;
