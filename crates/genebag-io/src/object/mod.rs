//! Matrices and tables as Python and R hold them. They become the same [`Parsed`] as a file does,
//! so every data option serves both.
//!
//! [`Parsed`]: crate::parsed::Parsed

pub(crate) mod frame;
pub(crate) mod held;
pub(crate) mod matrix;
mod numeric_columns;
mod orientation;
pub(crate) mod parsing;
pub(crate) mod values;
