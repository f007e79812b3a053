#![doc = include_str!("../README.md")]

mod contrast;
mod elimination;
mod error;
mod filter;
mod moments;
mod order;
mod ranking;

pub use elimination::eliminate;
pub use error::Error;
pub use filter::Filter;
pub use ranking::GeneRanking;
