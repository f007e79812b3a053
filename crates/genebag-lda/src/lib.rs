#![doc = include_str!("../README.md")]

mod discriminant;
mod error;
mod lda;
mod moments;
mod pseudo_inverse;

pub use discriminant::Discriminant;
pub use error::Error;
pub use lda::Lda;
