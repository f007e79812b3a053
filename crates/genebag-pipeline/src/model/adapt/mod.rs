//! Adapting a model to another laboratory's cohort, without its labels.
//!
//! A model's ranking of samples carries over to another platform, and its threshold does not. So
//! the weights stay, and the scale, the genes' statistics and the threshold are the new cohort's.

mod coverage;
mod new_cohort;
mod procedure;
mod steps;
mod threshold;

pub use procedure::Adapting;
