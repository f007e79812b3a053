#![doc = include_str!("../README.md")]

mod between_within;
mod contrast;
mod elimination;
mod error;
mod filter;
mod golub;
mod moments;
mod order;
mod ranking;
mod welch;

pub use elimination::eliminate;
pub use error::Error;
pub use filter::Filter;
pub use ranking::GeneRanking;
