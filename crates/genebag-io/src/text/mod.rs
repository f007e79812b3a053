//! From text to lines, cells and numbers. Nothing here knows samples from genes.

mod block;
pub(crate) mod cells;
pub(crate) mod date;
pub(crate) mod decimal;
pub(crate) mod encoding;
pub(crate) mod header;
pub(crate) mod line;
pub(crate) mod lines;
pub(crate) mod notation;
pub(crate) mod number;
pub(crate) mod rows;
pub(crate) mod undetected;
pub(crate) mod whole;
