#![doc = include_str!("../README.md")]

mod active_set;
mod cost;
mod direct;
mod ensemble;
mod error;
mod iterate;
mod kernel;
mod kkt;
mod problem;
mod rounds;
mod smo;
mod solution;
mod solver;
mod svm;
mod tableau;
mod vector;
mod working_set;

pub use cost::Cost;
pub use error::Error;
pub use kernel::Kernel;
pub use solution::{Solution, Solutions};
pub use solver::Solver;
pub use svm::{FittedSvm, Svm};
