#![doc = include_str!("../README.md")]

mod db8;
mod error;
mod filter;
mod mica;
mod transpose;
mod wavelet;

pub use error::Error;
pub use filter::DetailFilter;
pub use mica::{Mica, MicaModel};
pub use wavelet::Wavelet;
