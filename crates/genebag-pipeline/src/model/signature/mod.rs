//! A model as a table of genes and weights, with the words that explain it.

mod assembly;
mod covariates;
mod history;
mod recipe;
mod rows;
mod scaling;
mod weights;
mod words;

pub use rows::{Signature, SignatureCovariate, SignatureGene};
