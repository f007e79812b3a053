#![doc = include_str!("../README.md")]

mod error;
mod ica;
mod nmf;
mod pca;
mod projection;

pub use error::Error;
pub use ica::FastIca;
pub use nmf::{Nmf, NmfBasis};
pub use pca::{Components, Pca};
pub use projection::Projection;
