//! The elastic net against glmnet and adelie: one path, and a whole nested evaluation.

mod path;
mod peers;
mod task;
mod whole;

pub(super) use path::{bundled, simulated};
pub(super) use whole::whole;
