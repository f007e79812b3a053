//! A study's design: which samples take part, which classes are pooled, and which samples are paired.

mod condition;
mod numbers;
mod pairs;
mod pooling;
mod selection;

pub use condition::Condition;
pub use numbers::{cell_number, may_count_thousands, numbers_in};
pub use pairs::paired_groups;
pub(crate) use pairs::{check_paired, design_note};
pub use pooling::{Pool, Pooling};
pub use selection::{LeftOut, Selection};
