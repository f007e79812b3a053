#![doc = include_str!("../README.md")]

mod bags;
mod bootstrap;
mod decision;
mod error;
mod rule;

pub use bags::{Bags, Ensemble};
pub use bootstrap::Bootstrap;
pub use decision::{Decision, Votes};
pub use error::Error;
pub use rule::Rule;
