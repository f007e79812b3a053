#![doc = include_str!("../README.md")]

mod centred;
mod eigen;
mod error;
mod gram;
mod product;
mod svd;
mod vector;
mod view;

pub use centred::{Centred, gene_means};
pub use eigen::Eigen;
pub use error::Error;
pub use gram::{InnerProducts, gram};
pub use product::{inner_products, product, product_into, row_products, weighted_sums};
pub use svd::Svd;
pub use vector::{add_scaled, all_finite, dot};
