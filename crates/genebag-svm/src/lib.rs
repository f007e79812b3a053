#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod active_set;
mod cost;
mod direct;
mod ensemble;
mod error;
mod kernel;
mod kkt;
mod problem;
mod rounds;
mod smo;
mod solution;
mod solver;
mod svm;
mod threads;
mod vector;

pub use cost::Cost;
pub use error::Error;
pub use kernel::Kernel;
pub use solution::{Solution, Solutions};
pub use solver::Solver;
pub use svm::{FittedSvm, Svm};
