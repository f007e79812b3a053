#![doc = include_str!("../README.md")]

mod eigen;
mod error;
mod gram;
mod product;
mod view;

pub use eigen::Eigen;
pub use error::Error;
pub use gram::{InnerProducts, gram};
pub use product::{inner_products, product, weighted_sums};
