#![doc = include_str!("../README.md")]

mod cost;
mod error;
mod kernel;
mod solution;
mod solver;
mod svm;

pub use cost::Cost;
pub use error::Error;
pub use kernel::Kernel;
pub use solution::{Solution, Solutions};
pub use solver::Solver;
pub use svm::{FittedSvm, Svm};
