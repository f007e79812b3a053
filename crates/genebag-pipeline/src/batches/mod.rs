//! The arithmetic of `--adjust-batch`, which standardises each gene within each batch of samples.

mod membership;
mod moments;
mod notes;
mod option;
mod prevalence;
mod scaling;

pub(crate) use membership::{Batch, by_batch};
pub(crate) use moments::{Moments, PooledDeviations};
pub use notes::new_batch_notes;
pub(crate) use option::{ADJUST_BATCH, NO_BATCH, check_batches};
pub use prevalence::calibrated_prevalences;
pub(crate) use scaling::Scaling;
