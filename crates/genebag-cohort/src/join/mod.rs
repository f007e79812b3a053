//! Several cohorts as one, on the genes that they share.

mod classes;
mod genes;
mod joined;
mod part;
mod whole;

pub use classes::check_classes_agree;
pub use joined::{FILE_COLUMN, Joined, check_no_shared_sample, stack_annotations};
pub use part::Part;
