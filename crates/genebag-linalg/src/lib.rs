#![doc = include_str!("../README.md")]

mod centred;
mod cholesky;
mod eigen;
mod error;
mod gram;
mod product;
mod rounded;
mod svd;
mod vector;
mod view;

pub use centred::{Centred, gene_means};
#[doc(hidden)]
pub use cholesky::Cholesky;
pub use eigen::Eigen;
pub use error::Error;
pub use gram::{InnerProducts, gram, gram_until};
pub use product::{
    inner_products, inner_products_until, product, product_into, product_until, row_products,
    weighted_sums,
};
pub use svd::Svd;
pub use vector::{add_scaled, all_finite, dot};
