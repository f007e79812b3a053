//! What work will need of memory, and how much is free.
//!
//! An allocation that fails ends the process, and Linux also grants memory that it does not have
//! and later kills the process. Large work is therefore reckoned, and refused, before it starts.

mod cgroup;
mod free;
mod need;
mod pages;
mod system;

pub use free::{FreeMemory, Shortage, check_memory};
pub use need::{Need, Purpose};
pub use pages::{use_huge_pages, zeros_in_huge_pages};
