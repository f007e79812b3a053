//! The filters and recursive elimination, through the public API.

mod conformance;
mod elimination;
mod formulas;
mod leukemia;
